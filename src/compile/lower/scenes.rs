//! Keeps track of the variables in scope, so that each question of best play has its [`Scene`].

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::place::{Place, item_type};
use crate::base::Span;
use crate::compile::ir::{Operand, Scene, Seen, Sight};
use crate::model::{Callable, Type};

#[derive(Default)]
pub struct Scenes {
    pub made: Vec<Scene>,
    /// By caller and callee, where the calls are written.
    calls: FxHashMap<(Option<Callable>, Callable), IndexSet<Span>>,
}

pub struct InScope {
    name: String,
    owner: Option<Callable>,
    place: Place,
    sight: Sight,
}

impl Lowering<'_> {
    pub(super) fn is_for_play(&self) -> bool {
        self.scenes.is_some()
    }

    /// Brings something into scope until the block, branch or call that is being lowered ends.
    pub(super) fn see(&mut self, name: &str, place: &Place, sight: impl FnOnce() -> Sight) {
        if self.is_for_play() {
            self.draft.in_scope.push(InScope {
                name: name.to_owned(),
                owner: self.draft.expanding.last().copied(),
                place: place.clone(),
                sight: sight(),
            });
        }
    }

    pub(super) fn see_variable(&mut self, name: &str, place: &Place, ty: &Type) {
        self.see(name, place, || Sight::Variable(ty.clone()));
    }

    pub(super) fn see_local(&mut self, local: usize, place: &Place, ty: &Type) {
        let name = self.frame.local_names.get(local);
        if let Some(name) = name.filter(|_| self.is_for_play()).cloned() {
            self.see_variable(&name, place, ty);
        }
    }

    pub(super) fn see_call(&mut self, callable: Callable) {
        let Some(scenes) = &mut self.scenes else {
            return;
        };
        let caller = self.draft.expanding.last().copied();
        let calls = scenes.calls.entry((caller, callable)).or_default();
        let number = Operand::Const(calls.insert_full(self.site.span).0 as i64 + 1);
        let book = self.book;
        let name = &book.callable(callable).0.name;
        self.see(name, &Place::word(number), || Sight::Call);
    }

    /// Records what is in scope, and returns the number of that scene.
    pub(super) fn scene(&mut self) -> Option<Operand> {
        self.scenes.as_ref()?;
        let (mut scene, mut stored) = (Scene::new(), FxHashSet::default());
        let mut names = FxHashSet::default();
        for it in &self.draft.in_scope {
            // A record that is handed down keeps its outermost name.
            if matches!(it.place, Place::Slots(_)) && !stored.insert(it.place.slots()) {
                continue;
            }
            let is_call = matches!(it.sight, Sight::Call);
            let name = match (names.insert((&it.name, is_call)), it.owner) {
                (false, Some(owner)) => {
                    format!("{} in {}", it.name, self.book.callable(owner).0.name)
                }
                (false, None) => format!("{} (the inner one)", it.name),
                (true, _) => it.name.clone(),
            };
            self.add_to_scene(&mut scene, name, &it.place, &it.sight);
        }
        let made = &mut self.scenes.as_mut()?.made;
        made.push(scene);
        Some(Operand::Const(made.len() as i64 - 1))
    }

    fn add_to_scene(&self, scene: &mut Scene, name: String, place: &Place, sight: &Sight) {
        let both = |word: Operand| [self.draft.known_values.resolve(word), word];
        let mut add = |name, sight, words| scene.push(Seen { name, sight, words });
        match (place, sight) {
            (Place::Fixed(words), _) => {
                let words = words.iter().copied().map(both).collect();
                add(name, sight.clone(), words);
            }
            (Place::Slots(slots), _) => {
                let words = slots.clone().map(Operand::Slot).map(both).collect();
                add(name, sight.clone(), words);
            }
            (Place::Item { position, .. }, _)
            | (
                Place::Either {
                    selector: position, ..
                },
                Sight::Variable(Type::Record(_)),
            ) => {
                let name = format!("the position of {name}");
                add(name, Sight::Position, vec![both(*position)]);
            }
            (Place::Gathered(items), Sight::Variable(ty)) => {
                let sight = Sight::Variable(item_type(ty).clone());
                for (number, item) in (1..).zip(items) {
                    self.add_to_scene(scene, format!("{name}[{number}]"), item, &sight);
                }
            }
            _ => {}
        }
    }
}
