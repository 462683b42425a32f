//! Choosing an order for tasks that depend on each other. Every order that is tried keeps each task after those it follows.

use std::cmp::Reverse;
use std::ops::Range;

/// Moving a task past fewer draws than this is not worth a change.
const FEWEST_PASSED: usize = 2;

pub struct Task {
    /// The earlier tasks that it must follow.
    pub after: Vec<usize>,
    /// Those of them whose results it looks at.
    pub needs: Vec<usize>,
    pub draws: bool,
    /// Whether it is best done as soon as possible.
    pub is_eager: bool,
    pub may_leave: bool,
}

pub struct Order {
    pub tasks: Vec<usize>,
    /// Stretches of `tasks` that need nothing from before them, in order.
    pub regions: Vec<Range<usize>>,
}

/// `None` if the tasks are as well left alone, unless an order `is_wanted` anyway.
pub fn best_order(tasks: &[Task], is_wanted: bool) -> Option<Order> {
    // What depends on no dice, such as the 0 that a count starts from.
    let mut is_settled = Vec::<bool>::with_capacity(tasks.len());
    for task in tasks {
        let follows_settled = task.after.iter().all(|&earlier| is_settled[earlier]);
        is_settled.push(task.is_eager && !task.draws && follows_settled);
    }
    let planner = Planner { tasks, is_settled };
    let written: Vec<usize> = (0..tasks.len()).collect();
    let order = planner.hasten(&planner.delay(&planner.hasten(&written)));
    let order = planner.settle_late(&order);
    let [before, after] = [&written, &order].map(|order| planner.draws_before(order));
    let has_moved = |task: usize| {
        !planner.is_settled[task] && before[task].abs_diff(after[task]) >= FEWEST_PASSED
    };
    (is_wanted || (0..tasks.len()).any(has_moved)).then(|| Order {
        regions: planner.regions(&order),
        tasks: order,
    })
}

struct Planner<'t> {
    tasks: &'t [Task],
    is_settled: Vec<bool>,
}

impl Planner<'_> {
    fn unsettled_before(&self, task: usize) -> impl Iterator<Item = usize> {
        let after = self.tasks[task].after.iter().copied();
        after.filter(|&earlier| !self.is_settled[earlier])
    }

    /// Moves each eager task up to the last task that it follows.
    fn hasten(&self, order: &[usize]) -> Vec<usize> {
        // Tasks of one rank keep their order, but calculations go before the next draw where they can.
        let mut ranks = vec![(0, 0); self.tasks.len()];
        for (position, &task) in (1..).zip(order) {
            let own = &self.tasks[task];
            let latest = own.after.iter().map(|&earlier| ranks[earlier]).max();
            ranks[task] = match (own.is_eager, own.draws, latest) {
                (true, false, latest) => latest.unwrap_or((0, 0)),
                (true, true, Some((rank @ 1.., _))) => (rank, position),
                _ => (position, 0),
            };
        }
        let mut order = order.to_vec();
        order.sort_by_key(|&task| ranks[task]);
        order
    }

    /// Holds back each draw that needs no other, with all that is worked out from it alone, until something else needs it.
    fn delay(&self, order: &[usize]) -> Vec<usize> {
        let (mut groups, mut group_of) = (Vec::<Vec<usize>>::new(), vec![None; self.tasks.len()]);
        let mut delayed = Vec::with_capacity(order.len());
        for &task in order {
            let is_held = |group: &usize| !groups[*group].is_empty();
            let needed = self
                .unsettled_before(task)
                .map(|it| group_of[it].filter(is_held));
            let mut needed: Vec<Option<usize>> = needed.collect();
            needed.sort_by_key(|group| (Reverse(group.map(|it| groups[it].len())), *group));
            needed.dedup();
            let may_wait = !self.is_settled[task] && !self.tasks[task].may_leave;
            match needed[..] {
                [] if may_wait => {
                    group_of[task] = Some(groups.len());
                    groups.push(vec![task]);
                }
                [Some(group)] if may_wait => {
                    group_of[task] = Some(group);
                    groups[group].push(task);
                }
                _ => {
                    for group in needed.into_iter().flatten() {
                        delayed.append(&mut groups[group]);
                    }
                    delayed.push(task);
                }
            }
        }
        delayed.extend(groups.into_iter().flatten());
        delayed
    }

    /// Moves each settled task down to the first that needs it, so that no state carries it for nothing.
    fn settle_late(&self, order: &[usize]) -> Vec<usize> {
        let mut needed_at = vec![order.len(); self.tasks.len()];
        for (position, &task) in order.iter().enumerate().rev() {
            if !self.is_settled[task] {
                needed_at[task] = position;
            }
            for &earlier in self.tasks[task]
                .after
                .iter()
                .filter(|&&it| self.is_settled[it])
            {
                needed_at[earlier] = needed_at[earlier].min(needed_at[task]);
            }
        }
        let mut order = order.to_vec();
        order.sort_by_key(|&task| needed_at[task]);
        order
    }

    fn draws_before(&self, order: &[usize]) -> Vec<usize> {
        let (mut before, mut count) = (vec![0; order.len()], 0);
        for &task in order {
            before[task] = count;
            count += usize::from(self.tasks[task].draws);
        }
        before
    }

    fn regions(&self, order: &[usize]) -> Vec<Range<usize>> {
        let (mut positions, mut last_needed) = (vec![0; order.len()], vec![0; order.len()]);
        for (position, &task) in order.iter().enumerate() {
            positions[task] = position;
            for &earlier in &self.tasks[task].needs {
                last_needed[earlier] = position;
            }
        }
        let draws = |position: usize| self.tasks[order[position]].draws;
        // The first draw multiplies nothing.
        let mut start = (0..order.len())
            .find(|&at| draws(at))
            .map_or(order.len(), |at| at + 1);
        let mut regions = Vec::new();
        while start < order.len() {
            // It ends before a task that needs something from outside, or once nothing in it is needed any more.
            let mut needed_until = start;
            let belongs = |&(position, &task): &(usize, &usize)| {
                let is_inside = |&it: &usize| self.is_settled[it] || positions[it] >= start;
                let (own, is_open) = (
                    &self.tasks[task],
                    position <= needed_until || !draws(position),
                );
                needed_until = needed_until.max(last_needed[task]);
                is_open && !own.may_leave && own.needs.iter().all(is_inside)
            };
            let length = match draws(start) {
                true => (start..).zip(&order[start..]).take_while(belongs).count(),
                false => 0,
            };
            regions.extend((length > 1).then_some(start..start + length));
            start += length.max(1);
        }
        regions
    }
}
