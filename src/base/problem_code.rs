//! The code of each kind of problem.

use strum::{EnumIter, IntoStaticStr};

/// What kind of problem it is. Scripts match on the kebab-case spelling, so a code is never renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // Reading rule text.
    Syntax,
    Unclosed,
    ReservedWord,
    BadNumber,
    DiceSpelling,
    AmbiguousDice,
    UnspacedComparison,
    DashedRange,

    // Finding and reading packs.
    UnknownPack,
    UseCircle,
    EmptyPack,
    UnreadableFile,
    NotText,
    NotLoaded,

    // Reading YAML.
    Yaml,
    UnknownKey,
    RepeatedKey,
    MissingKey,
    BadRating,
    BadChange,
    LikeCircle,

    // Declarations.
    Duplicate,
    Hides,
    ReplacedTwice,
    Naming,
    UnknownKind,
    UnknownType,
    UnknownSetting,
    NothingToChange,
    CannotChange,
    NeedsDefault,
    NeedsType,
    DependsOnItself,
    ContainsItself,
    UnknownProcedure,
    NoHolder,
    AmbiguousHolder,
    BadStacks,
    StepNotSet,
    TableShape,
    TableKey,

    // Names and types.
    UnknownName,
    TypeMismatch,
    UnknownField,
    UnknownStep,
    AmbiguousName,
    NotAValue,
    NotRolled,
    NeedsRating,
    UnknownArgument,
    MissingArgument,
    ExtraArgument,
    MissingMember,
    TooEarly,
    CannotSet,
    NotStored,
    Misplaced,
    DoesNothing,
    CountsAll,
    NoDice,
    LostDice,

    // Tables, order and clashes.
    TableGap,
    TableOverlap,
    UnreachableRow,
    Clash,
    OrderCircle,
    CannotIgnore,
    NeverFires,
    WhenActs,
    QuestionActs,
    ViewActs,
    SummaryActs,
    UnreadCopy,
    ChangedCopy,
    ChangedStep,

    // Rhai.
    Rhai,
    RhaiSyntax,
    RhaiReadOnly,
    RhaiNoEffect,

    // Dice.
    BadDice,
    GivenDice,

    // Questions.
    GivenAnswers,
    NotAnOption,

    // Running.
    Limit,
    /// The limit on a loop's turns, which exact odds must tell from the others. Users see it as `limit`.
    #[strum(serialize = "limit")]
    LoopLimit,
    Overflow,
    DivideByZero,
    OutOfRange,
    NoneValue,
    ListChanged,
    RecordGone,
    NoRow,
    TwoReplacements,
    NotConstant,
    ConstantCircle,
    Interrupted,

    // Examples and snapshots.
    ExampleFailed,
    NoExample,
    RuleNotFired,
    SnapshotChanged,
    SnapshotMissing,
    SnapshotStale,

    // Odds and sampling.
    StateLimit,
    NoAnswer,
    Forbidden,
    NeverEnds,
    CutOff,
    ImpossibleGiven,

    // Best play.
    CannotPlay,
    WhichSide,
    NothingAsked,
    NoBound,

    // Sheets.
    BadEmbed,

    // Importing.
    Import,
    LeftOut,
    GuessedDie,

    // The REPL and its saved files.
    UnknownCommand,
    BadCommand,
    SavedSession,
    VariableChanged,
    UseInProgram,
    GivenInRoll,
    WrongCall,
    CannotWrite,
}

impl Code {
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}
