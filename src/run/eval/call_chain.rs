//! Adds to a run error where it happened, and the calls and rules that led there.

use super::Machine;
use crate::base::{Fault, Label};
use crate::compile::executable::Executable;
use crate::compile::ir::{Context, Inside, Site};
use crate::model::Callable;

impl<L> Machine<'_, L> {
    /// As the executable's own, for code that may have been compiled on demand.
    #[cold]
    pub(super) fn locate(&self, fault: Fault, site: Site) -> Fault {
        self.led_from(marked(fault, site), site)
    }

    #[cold]
    pub(super) fn led_from(&self, fault: Fault, site: Site) -> Fault {
        match &self.on_demand {
            Some(routines) => (self.executable).led_through(routines.contexts(), fault, site),
            None => self.executable.led_from(fault, site),
        }
    }
}

fn marked(mut fault: Fault, site: Site) -> Fault {
    let (span, text) = (site.span, String::new());
    fault.labels.insert(0, Label { span, text });
    fault
}

impl Executable<'_> {
    /// Marks the operation that failed.
    #[cold]
    pub fn locate(&self, fault: Fault, site: Site) -> Fault {
        self.led_from(marked(fault, site), site)
    }

    /// Adds the calls and rules around a site to the outer end of the chain.
    #[cold]
    pub fn led_from(&self, fault: Fault, site: Site) -> Fault {
        self.led_through(&self.contexts, fault, site)
    }

    fn led_through(&self, contexts: &[Context], mut fault: Fault, site: Site) -> Fault {
        let mut context = site.context;
        while let Some(link) = context.map(|number| contexts[number as usize]) {
            fault.chain.insert(
                0,
                Label {
                    span: link.entered_at.span,
                    text: self.describe(link.inside),
                },
            );
            context = link.entered_at.context;
        }
        fault
    }

    fn describe(&self, inside: Inside) -> String {
        let book = self.store.layout.book;
        match inside {
            Inside::Call(Callable::Table(id)) => format!("table {}", book[id].about.name),
            Inside::Call(callable) => book.callable(callable).0.name.clone(),
            Inside::Handler(id) => {
                let handler = book.handler(id);
                let point = book[handler.procedure].show_point(handler.point);
                format!("{}, {point}", book[id.rule].about.name)
            }
        }
    }
}
