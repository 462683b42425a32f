//! What every program has: two procedures, four rules, some records, a few statements and a value.

use super::{Generator, Scope};

const RECORDS: &str = "
choice Side { Left, Middle, Right }
kind mark
kind boon
record Pack { load = 1; boons: [boon] = [] }
record Unit { hp = 3; guard: {Side: number} = 1; power: dice = d2; pack: Pack = Pack(); marks: [mark] = []; boons: [boon] = [] }
record Band { units: [Unit] = [] }";

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

fn scope_in(procedure: usize) -> Scope {
    Scope {
        numbers: names(&["k"]),
        units: names(&["one", "other", "one", "other", "mob.units[1]"]),
        lists: names(&["crowd", "mob.units"]),
        callable: procedure,
        ..Scope::default()
    }
}

impl Generator {
    pub(super) fn outline(&mut self, ending: fn(&mut Self, &mut Scope) -> String) -> String {
        let mut lines = vec![RECORDS.to_owned()];
        lines.extend(
            self.features
                .iter()
                .map(|feature| feature.declarations.to_owned()),
        );
        lines.extend([self.procedure(0), self.procedure(1)]);
        for head in [
            "mark Slow",
            "mark Keen(x)",
            "mark Hex(at: Side)",
            "rule Always",
        ] {
            lines.push(self.rule(head));
        }
        lines.extend(self.variables());
        let mut scope = Scope {
            numbers: names(&["n"]),
            settable: names(&["n"]),
            units: names(&[
                "a",
                "b",
                "team[1]",
                "team[2]",
                "team[which]",
                "mob.units[1]",
                "mob.units[which]",
            ]),
            lists: names(&["team", "mob.units"]),
            callable: 2,
            is_program: true,
            ..Scope::default()
        };
        self.dice_left = 2;
        for _ in 0..1 + self.below(4) {
            lines.push(self.statement(&mut scope, 2));
        }
        // A tally hides durations, until they run out.
        lines.push(self.pick(&["", "pass_round([a, b] + team + mob.units)"]));
        lines.push(ending(self, &mut scope));
        lines.join("\n")
    }

    pub(super) fn ending(&mut self, scope: &mut Scope) -> String {
        let mut value = self.value(scope);
        if self.below(5) == 0 {
            value += &format!(" given {}", self.flag(scope, 1));
        }
        value
    }

    fn variables(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        for unit in ["a", "b"] {
            let marks: Vec<&str> = ["Slow", "Keen(1)", "Hex(Left)", "Hex(Right)"]
                .into_iter()
                .filter(|_| self.below(3) == 0)
                .collect();
            let (hp, marks) = (1 + self.below(4), marks.join(", "));
            lines.push(format!("let {unit} = Unit(hp: {hp}, marks: [{marks}])"));
        }
        lines.extend(names(&[
            "let team = [Unit(hp: 2), Unit(hp: 4, marks: [Keen(2)])]",
            "let mob = Band(units: [Unit(hp: 5), Unit(hp: 1, marks: [Slow])])",
            "let which = (roll d2).total; let n = which",
        ]));
        lines.push(self.pick(&[
            "a.hp = n",
            "team[n].hp += 1",
            "if n == 1 { b gains Keen(2) }",
            "if n == 2 { a gains Slow for 1 round }",
        ]));
        lines
    }

    fn value(&mut self, scope: &Scope) -> String {
        match self.below(8) {
            0 => self.call(scope, 1),
            1..=3 => "[a, b] + team + mob.units".into(),
            4 => format!("{}.marks", self.unit(scope)),
            5 => format!("[{}, n, a.hp]", self.number(scope, 2)),
            _ => format!(
                "{} + {}.last + b.hp + 100 * n",
                self.number(scope, 2),
                self.call(scope, 1)
            ),
        }
    }

    fn procedure(&mut self, number: usize) -> String {
        self.dice_left = 1;
        let mut scope = Scope {
            settable: names(&["k"]),
            may_stop: true,
            ..scope_in(number)
        };
        let mut lines = vec![format!(
            "procedure p{number}(one: Unit, other: Unit, mob: Band, k = 1, crowd: [Unit] = []) {{"
        )];
        lines.push(format!("step first = {}", self.number(&scope, 1)));
        scope.numbers.push("first".into());
        lines.push(self.statement(&mut scope, 1));
        let pool = self.pick(&["one.power", "2d2kh1", "d2 + k", "3", "k", "k"]);
        lines.push(format!("step pool = roll ({pool})"));
        scope.rolls.push("pool".into());
        lines.push(self.pick(&[
            "",
            "",
            "for c in crowd { c.hp -= first }",
            "if k > 1 { one = Unit(hp: 9) }",
        ]));
        lines.push(self.statement(&mut scope, 2));
        let last = self.number(&scope, 2);
        lines.push(format!("step last = {last}\nother.hp -= last\n}}"));
        lines.join("\n")
    }

    fn rule(&mut self, head: &str) -> String {
        self.dice_left = usize::from(self.below(3) == 0);
        let procedure = self.below(2);
        let mut scope = scope_in(procedure);
        // Two rules that both replace a step would be an error.
        scope.may_replace_step = head.contains("Keen");
        scope
            .numbers
            .extend(head.contains("(x)").then(|| "x".to_owned()));
        let holder = match head.starts_with("rule") {
            true => String::new(),
            false => self.pick(&[" as one", " as other"]),
        };
        let pure = Scope {
            is_pure: true,
            ..scope.clone()
        };
        let when = format!(" when {}", self.flag(&pure, 1));
        let when = self.pick(&["", &when]);
        let (point, body) = self.make(&mut scope, |feature| feature.handlers);
        let point = point.replace('P', &format!("p{procedure}"));
        format!("{head} {{ {point}{holder}{when} {{\n{body}\n}} }}")
    }
}
