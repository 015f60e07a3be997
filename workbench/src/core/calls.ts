// The core's calls and questions as the page writes them. Their types are made from Rust's.

import type {
  PageCall,
  CallReply,
  Files,
  GridChoice,
  Question as WholeQuestion,
  ShownAnswer,
} from "./types";

/** The text of each file, by its name. */
export type Texts = Record<string, string>;

/** Names, each with a value. */
export type Pairs = [string, string][];

/** Any field of a question may be left out. */
export type Sparse<Whole> = Whole extends unknown[]
  ? Whole
  : Whole extends object
    ? { [Key in keyof Whole]?: Sparse<Whole[Key]> }
    : Whole;

export type Grid = Sparse<GridChoice>;

export type CommandName = WholeQuestion["command"];

/** What a command may be asked. */
export type Fields<Name extends CommandName> = Sparse<Extract<WholeQuestion, { command: Name }>>;

export type Question<Name extends CommandName = CommandName> = Fields<Name> & {
  command: Name;
  files: Files;
};

/** The answer to a command, for the screen. */
export type ShownOf<Name extends CommandName> = Extract<ShownAnswer, { command: Name }>;

type WithSparseQuestion<Whole> = {
  [Key in keyof Whole]: Key extends "question"
    ? Question
    : Key extends "setup"
      ? Sparse<Whole[Key]>
      : Whole[Key];
};

export type Request = WithSparseQuestion<PageCall>;

export type ReplyTo<C extends Request> = C extends {
  call: "show";
  question: { command: infer Name };
}
  ? ShownOf<Name & CommandName>
  : Extract<CallReply, { call: C["call"] }>["reply"];
