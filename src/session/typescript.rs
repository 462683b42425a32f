//! The TypeScript types of requests and replies, which the workbench is built with.
//!
//! A type is declared if it derives `TS` and can be reached from [`Request`] or [`Answer`].

use std::any::{TypeId, type_name};
use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::json::Drawing;
use super::{Answer, Request};
use crate::base::Progress;
use crate::report::odds::data as odds;
use crate::report::problem::ProblemData;
use crate::report::show;

/// Requests, and the data of their replies. Any other request's reply has none.
const ANSWERS: &[(&str, &str)] = &[
    ("line", "Partial<Rolled & OddsReport & Tested>"),
    ("run roll why", "Rolled"),
    ("odds", "OddsReport"),
    ("games", "Games"),
    ("workbench", "Workbench"),
    ("worth", "Worth"),
    ("calls", "Extract<Answer, { calls: unknown }>"),
    ("test test_loaded", "Tested"),
    (
        "show",
        "{ packs?: string[], things: (Listed & Partial<Thing>)[] }",
    ),
    ("vars", "Extract<Answer, { variables: unknown }>"),
    ("status", "Extract<Answer, { tables: unknown }>"),
    ("catalogue", "{ catalogue: FormCatalogue }"),
    ("roster", "{ roster: RosterTable[] }"),
    ("inspect", "{ present: Present }"),
    ("new_names", "{ unused: string[] }"),
    ("complete", "{ word: string, completions: string[] }"),
    ("sheet", "{ html?: string, file?: string }"),
    ("import", "Extract<Answer, { names: unknown }>"),
    ("new", "Extract<Answer, { file: string, program: string }>"),
];

const REPLIES: &str = r#"/** What every reply has. */
export type ReplyBase = Drawing & { problems: Problem[], text: string };

/** The data of each request's reply. A reply with an error may lack it. */
export type Answers = { [Name in Request["request"]]: Name extends keyof Data ? Data[Name] : unknown };
"#;

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, Declaration>,
}

struct Declaration {
    of: TypeId,
    docs: String,
    body: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let (name, of) = (T::ident(&self.config), TypeId::of::<T>());
            if let Some(earlier) = self.by_name.get(&name) {
                let is_same = earlier.of == of || earlier.body == self.body::<T>();
                return assert!(is_same, "two types are called {name}: use `ts(rename)`");
            }
            let (docs, body) = (T::docs().unwrap_or_default(), self.body::<T>());
            self.by_name.insert(name, Declaration { of, docs, body });
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    fn body<T: TS + ?Sized>(&self) -> String {
        let body = T::inline(&self.config);
        // A request's structs have `serde(default)`, which ts-rs passes over.
        match type_name::<T>().contains("::request::") && !T::IS_ENUM {
            true => format!("Partial<{body}>"),
            false => body,
        }
    }

    /// ts-rs can't flatten an `Option`, so such a field has `ts(skip)` and is added here.
    fn may_have<Whole: TS + 'static, Part: TS + 'static>(&mut self) {
        self.visit::<Whole>();
        self.visit::<Part>();
        let whole = self.by_name.get_mut(&Whole::ident(&self.config)).unwrap();
        whole.body += &format!(" & Partial<{}>", Part::ident(&self.config));
    }
}

fn text() -> String {
    let mut all = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    all.visit::<Request>();
    all.visit::<Answer>();
    all.visit::<Drawing>();
    all.visit::<ProblemData>();
    all.visit::<Progress>();
    all.may_have::<odds::ReportData, odds::SimulationData>();
    all.may_have::<odds::ResultData, odds::StatisticsData>();
    all.may_have::<odds::ResultData, odds::SampleData>();
    all.may_have::<odds::ResultData, odds::PlayData>();
    all.may_have::<odds::OutcomeData, odds::CountData>();
    all.may_have::<show::View, show::Shown>();
    all.may_have::<show::View, show::TableView>();
    all.may_have::<show::Slot, show::Shown>();

    let mut text =
        "// Generated from the Rust types by `cargo test --lib typescript`.\n\n".to_owned();
    for (name, Declaration { docs, body, .. }) in &all.by_name {
        text += &format!("{docs}export type {name} = {body};\n\n");
    }
    text += "type Data = {\n";
    for (requests, data) in ANSWERS {
        for request in requests.split(' ') {
            let is_request = all.by_name["Request"]
                .body
                .contains(&format!("\"{request}\""));
            assert!(is_request, "there is no request called {request}");
            text += &format!("  {request}: {data},\n");
        }
    }
    text + "};\n\n" + REPLIES
}

/// Writes the types to the file that `HOUSERULE_TYPES` names, if it is set.
#[test]
#[allow(clippy::disallowed_methods)]
fn typescript() {
    let text = text();
    assert!(!text.contains("bigint"));
    if let Some(path) = std::env::var_os("HOUSERULE_TYPES") {
        std::fs::write(path, text).unwrap();
    }
}
