//! Lowers an expression to the words of its value.

use smallvec::smallvec;

use super::Lowering;
use super::known_values::Known;
use crate::base::Span;
use crate::base::limits::apart;
use crate::compile::ir::{Func, Operand, Operands, POOL};
use crate::dice::Suffix;
use crate::model::{Arithmetic, Comparison, ConstantId, DieExpr, Expr, ExprKind, RuleId, Type};

impl Lowering<'_> {
    /// Lowers something whose errors are marked at `span`.
    pub(super) fn at<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.site.span, span);
        let lowered = crate::base::limits::deeper(|| lower(self));
        self.site.span = outer;
        lowered
    }

    pub(super) fn word(&mut self, expr: &Expr) -> Operand {
        self.value(expr)[0]
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Operands {
        let is_naming = self.is_naming && expr.ty == Type::Text;
        self.naming(is_naming, |this| {
            this.at(expr.span, |this| this.value_here(expr))
        })
    }

    fn value_here(&mut self, expr: &Expr) -> Operands {
        let ty = &expr.ty;
        match &expr.kind {
            ExprKind::Value(value) => self
                .store
                .encode(value, ty)
                .into_iter()
                .map(Operand::Const)
                .collect(),
            ExprKind::Constant(id) => self.constant(*id),
            ExprKind::Field(whole, field) if matches!(whole.kind, ExprKind::Constant(_)) => {
                let start = self.store.layout.offset(&whole.ty, *field);
                self.value(whole)[start..start + self.store.layout.width(ty)].into()
            }
            // Names are only for showing, so a text that is compared or stored must lose them.
            ExprKind::Var(_)
                if *ty == Type::Text && self.draft.is_for_people && !self.is_naming =>
            {
                let place = self.locate(expr);
                let text = self.read_word(&place);
                smallvec![self.pure(Func::WithoutNames, &[text])]
            }
            ExprKind::Var(_)
            | ExprKind::Field(..)
            | ExprKind::Allowed(_)
            | ExprKind::Index(..)
            | ExprKind::Call(..)
            | ExprKind::Lookup { .. } => {
                let place = self.locate(expr);
                self.read(&place, ty)
            }
            ExprKind::Map(entries) => apart(|| self.map(entries, ty)),
            ExprKind::Record { base, name, fields } => {
                apart(|| self.record(ty, base.as_deref(), name.as_deref(), fields))
            }
            ExprKind::Dice {
                count,
                die,
                suffixes,
            } => smallvec![Operand::ZERO, apart(|| self.dice(count, die, suffixes))],
            ExprKind::Roll(dice) => {
                let dice = self.value(dice);
                self.roll(&dice)
            }
            ExprKind::Convert(inner)
                if matches!((&inner.ty, ty), (Type::List(_), Type::Held(_))) =>
            {
                let inputs = [self.word(inner), self.depth_for(inner)];
                smallvec![self.pure(Func::Hold, &inputs)]
            }
            ExprKind::Convert(inner) => {
                let words = self.value(inner);
                self.convert(words, &inner.ty, ty)
            }
            ExprKind::Join {
                subtract,
                left,
                right,
            } => {
                let (left, right) = (self.value(left), self.value(right));
                apart(|| self.join(ty, *subtract, &left, &right))
            }
            ExprKind::And(left, right) => self.choose(left, ty, |this, holds| {
                if holds {
                    this.value(right)
                } else {
                    smallvec![Operand::ZERO]
                }
            }),
            ExprKind::Or(left, right) => self.choose(left, ty, |this, holds| {
                if holds {
                    smallvec![Operand::ONE]
                } else {
                    this.value(right)
                }
            }),
            ExprKind::If(condition, then, otherwise) => {
                self.choose(condition, ty, |this, holds| {
                    this.value(if holds { then } else { otherwise })
                })
            }
            ExprKind::Each { .. } => apart(|| self.collect(expr)),
            ExprKind::Ordered {
                item,
                list,
                filter,
                key,
            } => {
                let place = apart(|| self.ordered(*item, list, filter.as_deref(), key));
                self.read(&place, ty)
            }
            ExprKind::Lets(lets, value) => {
                self.statements(lets);
                self.value(value)
            }
            ExprKind::May(question) => smallvec![apart(|| self.may(question))],
            ExprKind::Chosen(question) => {
                let options = question.options.as_ref().expect("`index` asks for itself");
                let place = self.refer(options);
                let position = self.chosen(question, &place, &options.ty);
                smallvec![self.calculate(Arithmetic::Add, position, Operand::ONE)]
            }
            ExprKind::LastPosition => unreachable!("`index` works out the last position itself"),
            ExprKind::Verb(verb, subject, argument) => {
                let (subject, argument) = (self.value(subject), self.word(argument));
                apart(|| self.verb(*verb, ty, &subject, argument))
            }
            ExprKind::With {
                subject,
                field,
                adds,
                rule,
            } => {
                let (mut words, added) = (self.value(subject), self.word(rule));
                let (at, holder) = match (field, ty) {
                    (Some(field), Type::Record(record)) => (
                        self.store.layout.offset(ty, *field),
                        &self.book[*record].fields[*field].ty,
                    ),
                    _ => (0, ty),
                };
                let depth = match holder {
                    Type::Held(_) if *adds => self.depth_for(rule),
                    _ => Operand::ZERO,
                };
                words[at] = apart(|| self.with_rule(words[at], holder, *adds, added, depth));
                words
            }
            ExprKind::List(items) => {
                let mut pack = |item| {
                    let words = self.value(item);
                    self.pack(&words)
                };
                let items: Vec<Operand> = items.iter().map(&mut pack).collect();
                smallvec![self.pure(Func::Pack, &items)]
            }
            ExprKind::Rule(rule, ratings) => smallvec![self.rule(*rule, ratings)],
            ExprKind::Text(parts) => {
                let parts: Vec<Operand> = parts.iter().map(|part| self.text(part)).collect();
                smallvec![self.pure(Func::JoinTexts, &parts)]
            }
            ExprKind::Arithmetic(operator, left, right) => {
                self.binary(Func::Arithmetic(*operator), left, right)
            }
            ExprKind::Range(low, high) => self.binary(Func::Range, low, high),
            ExprKind::Compare(comparison, left, right) => {
                let (first, second) = (self.value(left), self.value(right));
                smallvec![self.compare_values(*comparison, &left.ty, &first, &second)]
            }
            ExprKind::Not(inner) => {
                let flag = self.word(inner);
                smallvec![self.is_zero(flag)]
            }
            ExprKind::In(item, list) => smallvec![apart(|| self.is_in(item, list))],
            ExprKind::Builtin(builtin, arguments) => {
                smallvec![apart(|| self.builtin(*builtin, arguments))]
            }
            ExprKind::Measure(measure, roll, argument) => {
                let inputs = [self.value(roll)[POOL], self.word(argument)];
                smallvec![self.pure(Func::Measure(*measure), &inputs)]
            }
            ExprKind::Has(holder, rule) => smallvec![self.look_for(Func::Has, holder, rule)],
        }
    }

    fn binary(&mut self, func: Func, left: &Expr, right: &Expr) -> Operands {
        let inputs = [self.word(left), self.word(right)];
        smallvec![self.pure(func, &inputs)]
    }

    pub(super) fn look_for(&mut self, func: Func, holder: &Expr, rule: &Expr) -> Operand {
        let word = self.word(holder);
        let inputs = [self.as_grants(word, &holder.ty), self.word(rule)];
        self.pure(func, &inputs)
    }

    fn choose(
        &mut self,
        condition: &Expr,
        ty: &Type,
        mut arm: impl FnMut(&mut Self, bool) -> Operands,
    ) -> Operands {
        let condition = self.word(condition);
        if let Some(word) = self.draft.known_values.resolve(condition).constant() {
            return arm(self, word != 0);
        }
        let result = self.empty_place(ty);
        self.branch(condition, |this, holds| {
            let words = arm(this, holds);
            this.write(&result, ty, &words);
        });
        self.read(&result, ty)
    }

    fn constant(&mut self, id: ConstantId) -> Operands {
        if let Some(words) = self.constants.get(&id) {
            return words.clone();
        }
        let constant = &self.book[id];
        let words = match &constant.value {
            Some(value) => self
                .store
                .encode(value, &constant.ty)
                .into_iter()
                .map(Operand::Const)
                .collect(),
            None => {
                self.missing.push(id);
                self.zeros(&constant.ty)
            }
        };
        self.constants.insert(id, words.clone());
        words
    }

    fn map(&mut self, entries: &[(Vec<usize>, Expr)], ty: &Type) -> Operands {
        let mut words = self.zeros(ty);
        for (members, value) in entries {
            let value = self.value(value);
            for member in members {
                words[member * value.len()..][..value.len()].copy_from_slice(&value);
            }
        }
        words
    }

    fn record(
        &mut self,
        ty: &Type,
        base: Option<&Expr>,
        name: Option<&str>,
        fields: &[(usize, Expr)],
    ) -> Operands {
        let mut words = base
            .map(|base| self.value(base))
            .unwrap_or_else(|| self.zeros(ty));
        let mut values: Vec<(usize, Operands)> = fields
            .iter()
            .map(|(field, value)| (*field, self.value(value)))
            .collect();
        if let (None, Type::Record(record)) = (base, ty) {
            let mut defaults: Vec<Option<ConstantId>> = self.book[*record]
                .fields
                .iter()
                .map(|field| field.default)
                .collect();
            fields.iter().for_each(|(given, _)| defaults[*given] = None);
            values.extend(
                defaults
                    .into_iter()
                    .enumerate()
                    .filter_map(|(field, default)| Some((field, self.constant(default?)))),
            );
        }
        for (field, value) in values {
            words[self.store.layout.offset(ty, field)..][..value.len()].copy_from_slice(&value);
        }
        if let Some(name) = name {
            words[0] = Operand::Const(self.store.heap.add_text(name));
        }
        words
    }

    fn dice(&mut self, count: &Expr, die: &DieExpr, suffixes: &[Suffix]) -> Operand {
        let faces = match die {
            DieExpr::Sides(sides) => std::slice::from_ref(&**sides),
            DieExpr::Fudge => &[],
            DieExpr::Listed(faces) => faces,
        };
        let inputs: Vec<Operand> = [count]
            .into_iter()
            .chain(faces)
            .map(|input| self.word(input))
            .collect();
        self.pure(
            Func::MakeDice {
                is_listed: matches!(die, DieExpr::Listed(_)),
                suffixes: suffixes.to_vec(),
            },
            &inputs,
        )
    }

    pub(super) fn rule(&mut self, rule: RuleId, ratings: &[Expr]) -> Operand {
        if ratings.is_empty() {
            return Operand::Const(self.store.heap.add_items(&[rule.0 as i64]));
        }
        let mut words = vec![Operand::Const(rule.0 as i64)];
        for rating in ratings {
            let value = self.value(rating);
            words.extend(self.untimed(&value, &rating.ty));
        }
        let value = self.pure(Func::Pack, &words);
        if let Some(slot) = value.slot() {
            self.draft.known_values.set(slot, Known::Rule(rule), None);
        }
        value
    }

    pub(super) fn text(&mut self, part: &Expr) -> Operand {
        if self.is_naming && self.has_origin(&part.ty) {
            let place = self.records_of(part);
            return self.at(part.span, |this| this.show_for_people(&place, &part.ty));
        }
        let words = self.value(part);
        if part.ty == Type::Text {
            words[0]
        } else {
            self.pure(Func::Show(part.ty.clone()), &words)
        }
    }

    fn is_in(&mut self, item: &Expr, list: &Expr) -> Operand {
        let words = self.value(item);
        let words = self.untimed(&words, &item.ty);
        let item = self.pack(&words);
        if let ExprKind::Range(low, high) = &list.kind {
            let (low, high) = (self.word(low), self.word(high));
            let within = [
                self.compare(Comparison::LessOrEqual, low, item),
                self.compare(Comparison::LessOrEqual, item, high),
            ];
            return self.pure(Func::Min, &within);
        }
        let words = self.value(list);
        let list = self.untimed(&words, &list.ty)[0];
        self.pure(Func::Contains, &[list, item])
    }
}
