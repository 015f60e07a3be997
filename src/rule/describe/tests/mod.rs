mod house_rules;
mod played;
mod sentences;
