//! The library's `Session` and `LanguageServer`, for JavaScript. They speak the JSON of `docs/embedding.md`.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "(progress: string) => boolean | void")]
    pub type OnProgress;

    #[wasm_bindgen(method, catch)]
    fn call(callback: &OnProgress, this: JsValue, progress: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds_now() -> f64;
}

thread_local! {
    // The session wants a callback that can cross threads, so it can't hold these JavaScript values itself.
    static CALLBACK: RefCell<Option<OnProgress>> = const { RefCell::new(None) };
    static THROWN: RefCell<Option<JsValue>> = const { RefCell::new(None) };
}

/// Packs, variables and files in memory, which last from one request to the next.
#[wasm_bindgen]
pub struct Session(houserule::Session);

#[wasm_bindgen]
impl Session {
    /// Every seed that the session picks follows from `seed`.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        let mut session = houserule::Session::new(seed.into());
        session.set_clock(|| Duration::from_millis(milliseconds_now() as u64));
        Self(session)
    }

    /// Answers one request. Whatever goes wrong is in the reply's `problems`.
    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request)
    }

    /// As `answer`. Long work calls `callback` many times a second, and stops if it returns `false` or throws.
    #[wasm_bindgen(js_name = answerWithProgress)]
    pub fn answer_with_progress(
        &mut self,
        request: &str,
        callback: OnProgress,
    ) -> Result<String, JsValue> {
        // A callback may itself ask something of another session.
        let outer = CALLBACK.replace(Some(callback));
        let reply = self.0.answer_with_progress(request, report);
        CALLBACK.set(outer);
        THROWN.take().map_or(Ok(reply), Err)
    }
}

/// The language server. The files that are open under `file:///project` are one pack.
#[wasm_bindgen]
#[derive(Default)]
pub struct LanguageServer(houserule::LanguageServer);

#[wasm_bindgen]
impl LanguageServer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes one message of the protocol, or an array of them, and gives every message that follows.
    pub fn handle(&mut self, message: &str) -> Vec<String> {
        self.0.handle(message)
    }
}

fn report(progress: &str) -> ControlFlow<()> {
    let callback = CALLBACK.with_borrow(Clone::clone);
    match callback.map(|callback| callback.call(JsValue::UNDEFINED, progress)) {
        Some(Ok(returned)) if returned == JsValue::FALSE => ControlFlow::Break(()),
        Some(Err(thrown)) => {
            THROWN.set(Some(thrown));
            ControlFlow::Break(())
        }
        _ => ControlFlow::Continue(()),
    }
}
