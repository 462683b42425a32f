//! A whole program, and what its routine hands back.

use super::assigned::fixed_lists;
use super::budget::{Budget, attempts};
use super::call::names_of;
use super::possible_rules::PossibleRules;
use super::{Draft, Frame, Lowering, Mode};
use crate::compile::ir::{
    Context, Func, Heap, Layout, MODIFIER, Operand, POOL, Routine, Scene, Site, Store, Unit,
};
use crate::compile::query::{Part, Query};
use crate::model::{ConstantId, Program, Type, Var};

/// What the program's routine hands back.
#[derive(Clone, Copy)]
pub enum Outputs {
    /// The words of the value, those of each kept variable, and then what `lasting_aliases` gives.
    WithVariables,
    /// Whether `given` held, why a call was forbidden, and then the words of the part, without the dice of rolls.
    ForTally(Part),
    /// As for a tally of the whole value, with some code in the form that is quickest to run many times.
    ForSampling,
    /// The same for the whole value, with every question left to be asked.
    ForPlay,
}

pub struct Lowered<'a> {
    pub unit: Unit<'a>,
    /// The type of the value, or of the part that was asked for.
    pub ty: Type,
    /// Constants that it needs and that have no value yet. If there are any, it must not be run.
    pub missing: Vec<ConstantId>,
    pub scenes: Vec<Scene>,
}

pub fn lower<'a>(query: Query<'a>, mode: Mode, wanted: Outputs) -> Lowered<'a> {
    let (budgets, last_resort) = attempts(mode);
    for budget in budgets {
        if let (lowered, true) = lower_within(query, mode, wanted, budget) {
            return lowered;
        }
    }
    lower_within(query, last_resort, wanted, Budget::UNLIMITED).0
}

/// Also says whether the budget was enough. If not, the code is unfinished.
fn lower_within<'a>(
    query: Query<'a>,
    mode: Mode,
    wanted: Outputs,
    budget: Budget,
) -> (Lowered<'a>, bool) {
    let (mut lowering, own, ty) = lower_own_routine(query, mode, wanted, budget);
    let mut routines = vec![own];
    lowering.add_routines(&mut routines);
    let is_finished = !lowering.is_over_budget();
    let Lowering {
        contexts,
        store,
        missing,
        scenes,
        ..
    } = lowering;
    let lowered = Lowered {
        unit: Unit {
            routines,
            contexts,
            store,
        },
        ty,
        missing,
        scenes: scenes.unwrap_or_default().made,
    };
    (lowered, is_finished)
}

/// Lowers a program for `roll`, but not what it calls: one run enters few of the routines that it could.
pub fn lower_on_demand(query: Query<'_>) -> (Unit<'_>, Type, Callees<'_>) {
    let (mode, wanted) = (Mode::Explained, Outputs::WithVariables);
    let (mut lowering, own, ty) = lower_own_routine(query, mode, wanted, Budget::UNLIMITED);
    let unit = Unit {
        routines: vec![own],
        contexts: Vec::new(),
        store: Store {
            layout: lowering.store.layout.clone(),
            heap: std::mem::take(&mut lowering.store.heap),
        },
    };
    (unit, ty, Callees(lowering))
}

/// The routines that a program may call, not yet lowered.
pub struct Callees<'a>(Lowering<'a>);

impl Callees<'_> {
    /// Its constants go on the run's own heap.
    pub fn lower(&mut self, number: usize, heap: &mut Heap) -> Routine {
        let work = heap.work;
        std::mem::swap(heap, &mut self.0.store.heap);
        let routine = self.0.routine(number);
        std::mem::swap(heap, &mut self.0.store.heap);
        heap.work = work;
        routine
    }

    /// Those of all the code so far, the program's own included.
    pub fn contexts(&self) -> &[Context] {
        &self.0.contexts
    }
}

fn lower_own_routine<'a>(
    query: Query<'a>,
    mode: Mode,
    wanted: Outputs,
    budget: Budget,
) -> (Lowering<'a>, Routine, Type) {
    let Query {
        book,
        program,
        inputs,
        ..
    } = query;
    let layout = Layout::new(book);
    let possible_rules = match mode {
        Mode::Plain => PossibleRules::All,
        _ => PossibleRules::of(query, &layout, mode == Mode::Explained),
    };
    let mut lowering = Lowering {
        book,
        program,
        replaces_lists: None,
        ends_aliases: None,
        store: Store {
            layout,
            heap: Heap::default(),
        },
        mode,
        possible_rules,
        has_named_records: mode == Mode::Explained
            && (program.kept.iter()).any(|&local| program.locals[local].ty.is_passed_in_place()),
        is_naming: false,
        is_for_sampling: mode == Mode::Optimised && matches!(wanted, Outputs::ForSampling),
        scenes: matches!(wanted, Outputs::ForPlay).then(Default::default),
        contexts: Vec::new(),
        routines: Default::default(),
        constants: Default::default(),
        missing: Vec::new(),
        finders: Default::default(),
        assigned: Default::default(),
        emitted: 0,
        budget,
        traced_records: 0,
        clashes: 0,
        draft: Draft::new(),
        frame: Frame {
            local_names: names_of(&program.locals),
            is_program: true,
            fixed_lists: fixed_lists(&program.locals, &program.body),
            ..Frame::default()
        },
        site: Site::default(),
    };
    lowering.site.span = program
        .value
        .as_ref()
        .map(|value| value.span)
        .or(program.body.first().map(|first| first.span))
        .unwrap_or_default();
    for (local, (value, variable)) in inputs.iter().zip(&program.locals).enumerate() {
        let words: Vec<Operand> = lowering
            .store
            .encode(value, &variable.ty)
            .into_iter()
            .map(Operand::Const)
            .collect();
        lowering.declare(local, &words, &variable.ty);
    }
    let (outputs, ty) = match wanted {
        Outputs::WithVariables => lowering.with_variables(program),
        Outputs::ForTally(part) => lowering.counted(program, part),
        Outputs::ForPlay | Outputs::ForSampling => lowering.counted(program, Part::Whole),
    };
    let routine = lowering.finish_routine(outputs);
    (lowering, routine, ty)
}

impl Lowering<'_> {
    fn program_value(&mut self, program: &Program) -> (Vec<Operand>, Type) {
        self.statements(&program.body);
        match &program.value {
            Some(value) => (self.value(value).into_vec(), value.ty.clone()),
            None => (vec![Operand::ZERO], Type::Nothing),
        }
    }

    fn with_variables(&mut self, program: &Program) -> (Vec<Operand>, Type) {
        let (mut outputs, ty) = self.program_value(program);
        for &local in &program.kept {
            let ty = &program.locals[local].ty;
            let place = self.var(Var::Local(local), ty);
            if self.draft.has_grants_for_now {
                self.change_grants(&place, ty, Func::Expire, &[Operand::ONE]);
            }
            outputs.extend(self.read(&place, ty));
        }
        self.watch_ends(0);
        outputs.extend(self.lasting_aliases(program));
        (outputs, ty)
    }

    fn counted(&mut self, program: &Program, part: Part) -> (Vec<Operand>, Type) {
        let forbidden = self.variable(Operand::ZERO);
        self.draft.forbidden = Some(forbidden);
        let (mut words, mut ty) = self.program_value(program);
        if let (Part::Step(step), Type::Outcome(procedure)) = (part, &ty) {
            let step_type = self.book[*procedure].steps[step].ty.clone();
            words = words[self.store.layout.offset(&ty, step)..]
                [..self.store.layout.width(&step_type)]
                .to_vec();
            ty = step_type;
        }
        for (offset, _) in self
            .store
            .layout
            .leaves(&ty)
            .into_iter()
            .filter(|(_, leaf)| **leaf == Type::Roll)
        {
            (words[offset + MODIFIER], words[offset + POOL]) = (Operand::ZERO, Operand::ZERO);
        }
        let holds = program
            .given
            .as_ref()
            .map_or(Operand::ONE, |given| self.word(given));
        (
            [holds, self.get(forbidden)]
                .into_iter()
                .chain(words)
                .collect(),
            ty,
        )
    }
}
