//! The explanations of the codes that the compiler, the loader and a running story give.

use super::Explanation;
use crate::base::Code;

pub const ALL: &[Explanation] = &[
    Explanation {
        code: Code::Syntax,
        summary: "text, bytes or a manifest that cannot be read; a line where it does not belong",
        text: r#"A line cannot be read, or stands where it has no meaning. The usual causes are a quote or bracket that is not
closed, an indent that matches no block, and a `>` in a header, where the last one is the arrow before the effects.

```text
interaction boast after greet: gold > 5      // write (gold > 5)
```

A file that is not UTF-8, a `pack.yaml` that cannot be read, and anything past one of the limits have this code too.
"#,
    },
    Explanation {
        code: Code::UnknownName,
        summary: "a name that nothing declares; an unknown key in `pack.yaml`, or code in an `allow`",
        text: r#"Nothing declares this name. Names ignore letter case, and may be declared in any file of the pack or of one that
it `requires`. A role, parameter or `let` is known only within its own block.

```text
connector gold: number
plot main
  glod += 1      // did you mean `gold`?
```

An unknown code in `// allow(...)` is a warning with this code.
"#,
    },
    Explanation {
        code: Code::Duplicate,
        summary: "something declared twice; two packs of one name",
        text: r#"One name is declared twice, or a block has a clause twice that it can have only once. Entities, state, `define`s
and grammars share one set of names; scenes, tickets, actions, rules, plots, goals and missions a second; kinds and
scales a third.

Rename one of the two, or join two `on` blocks or `line`s into one. To change another pack's declaration, write `replace`
before yours, or `extend` it.
"#,
    },
    Explanation {
        code: Code::Type,
        summary: "a value of the wrong sort, or the wrong number of arguments",
        text: r#"A value is not of the sort that its place needs, as when a number is compared with a character, or a call has too
many or too few arguments.

```text
fact raining
plot main
  raining += 1      // a fact is set with `raining` and cleared with `!raining`
```
"#,
    },
    Explanation {
        code: Code::Script,
        summary: "Rhai that does not compile; a call of a missing function, or with the wrong number of arguments",
        text: r#"A `.rhai` file does not compile, or uses a function, variable or import that is not there. Or a `run` step or a
`script` declaration names no public function that takes that many arguments.

A script reads the story's state with `get("name")` or `who.name`, and not by the bare name.
"#,
    },
    Explanation {
        code: Code::Requires,
        summary: "a required pack that is missing, of the wrong version, or part of a circle",
        text: r#"A pack named under `requires` in `pack.yaml` was not found, or its version is not one of those asked for, or the
requirements go round in a circle.

Put the pack beside the one that requires it, or name it with `--mod`.
"#,
    },
    Explanation {
        code: Code::Fault,
        summary: "something that went wrong while the story ran; `lint` never gives it",
        text: r#"Something went wrong while the story ran: a division by zero, a write through `none`, a script's error, a loop
past its budget, or a broken `always`. That runner's turn is undone and the story goes on. The notes show the scenes
and tickets that led there, and the same seed and answers show it again.
"#,
    },
    Explanation {
        code: Code::Test,
        summary: "an expectation of a `test` block that was not met; `lint` never gives it",
        text: r#"An `expect` in a `test` block did not hold, or an answer queued with `choose` matched no option or was left over.
The help gives the values that were compared. `plotwright test --only TITLE` runs that test alone.
"#,
    },
];
