//! The `turnodds` program. `cli` tells its story.

fn main() -> std::process::ExitCode {
    turnodds::main()
}
