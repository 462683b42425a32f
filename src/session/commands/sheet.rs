//! The printable reference sheet.

use crate::base::{Code, Problem};
use crate::engine::Problems;
use crate::report::{Markup, Tone, sheet};
use crate::session::{Answer, Reply, Session, request};

impl Session {
    pub(in crate::session) fn sheet(&mut self, request: request::Sheet) -> Result<Reply, Problems> {
        let packs = &self.engine().book().packs;
        if packs.is_empty() {
            return Err(Problems::wrong_call(
                "a sheet needs a pack",
                "Name one with `-p PACK`.",
            ));
        }
        if request.house_only && !packs.iter().any(sheet::is_house) {
            return Err(Problems::wrong_call(
                "there are no house rules here, as no pack of your own builds on another",
                "Name yours with `-p PACK`, or leave out `--house-only`.",
            ));
        }
        let contents = match (request.house_only, request.all) {
            (true, _) => sheet::Contents::HouseOnly,
            (_, true) => sheet::Contents::All,
            _ => sheet::Contents::LaidOut,
        };
        let engine = self.engine();
        let (html, failures) = sheet::page(
            engine.catalogue(),
            contents,
            request.name.as_deref(),
            &engine.monitor,
        );
        let failures = Problems::new(failures, engine.sources());
        let Some(path) = request.output else {
            let reply = Reply::from(Markup::verbatim(html.clone())).after_warnings(failures);
            return Ok(reply.with(Answer::Sheet { html }));
        };
        if !request.force {
            let what = "a web page, which a browser can print";
            self.platform.check_ending(&path, what, &["html", "htm"])?;
        }
        let file = path.to_string_lossy().into_owned();
        let is_sheet = |bytes: &[u8]| bytes.starts_with(sheet::OPENING.as_bytes());
        let in_the_way =
            (!request.force && !self.platform.is_replaceable(&path, is_sheet)).then(|| {
                Problem::error(
                    Code::CannotWrite,
                    format!("`{file}` is there already, and is no sheet"),
                )
                .help("Give another name, or add `--force` to write over it.")
            });
        self.platform.write_unless(&path, &html, in_the_way)?;
        let text = format!("Wrote {file}. Open it in a browser to read or print it.");
        Ok(Reply::from(Tone::Plain.line(&text))
            .after_warnings(failures)
            .with(Answer::Written { file }))
    }
}
