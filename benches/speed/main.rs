//! The figures of docs/performance.md. Run it with `benches/run`, on an idle machine.
#![allow(clippy::disallowed_methods)]

mod editor;
mod growth;
mod hard;
mod measure;
mod odds;
mod pack;
mod play;
mod session;
mod sim;

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    if let [mode, pack, program] = &arguments[..]
        && mode == measure::SOLVE_ONCE
    {
        return measure::solve_once(pack, program);
    }
    if let [mode, name] = &arguments[..]
        && mode == hard::HARD_ONCE
    {
        return hard::solve_once(name);
    }
    if let [mode, what, count] = &arguments[..]
        && mode == session::SESSION_ONCE
    {
        return session::session_once(what, count.parse().expect("a count"));
    }
    let parts: [(&str, fn()); 8] = [
        ("odds", odds::run),
        ("hard", hard::run),
        ("play", play::run),
        ("sim", sim::run),
        ("pack", pack::run),
        ("growth", growth::run),
        ("session", session::run),
        ("editor", editor::run),
    ];
    for (name, run) in parts {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            run();
            println!();
        }
    }
}
