//! A spreadsheet or a roll table, as YAML or rule text.

use std::path::Path;

use crate::base::wording::counted;
use crate::base::{Code, Problem};
use crate::engine::Problems;
use crate::import::{ImportPreview, Options};
use crate::pack::unreadable;
use crate::report::{Markup, Tone};
use crate::session::{Answer, Reply, Session, request};

impl Session {
    pub(in crate::session) fn import(
        &mut self,
        request: request::Import,
    ) -> Result<Reply, Problems> {
        let mut preview = ImportPreview::new(self.engine().book());
        let reply = self.import_previewing(request, &mut preview);
        Ok(Reply {
            preview: Some(Box::new(preview)),
            ..reply.unwrap_or_else(Reply::from)
        })
    }

    fn import_previewing(
        &mut self,
        request: request::Import,
        preview: &mut ImportPreview,
    ) -> Result<Reply, Problems> {
        let output = request.output.as_deref();
        let is_output = |path: &Path| output.is_some_and(|output| self.is_same_file(output, path));
        if is_output(&request.file) {
            return Err(Problems::wrong_call(
                "`-o` names the file that is being imported",
                "Write the result to another file.",
            ));
        }
        if let Some(path) = output.filter(|_| !request.force) {
            match request.record.is_some() && !request.empty_rules {
                true => self
                    .platform
                    .check_ending(path, "YAML", &["yaml", "yml", "txt"])?,
                false => self
                    .platform
                    .check_ending(path, "rule text", &["rules", "txt"])?,
            }
        }
        let name = request.file.to_string_lossy();
        let bytes = request
            .bytes
            .map_or_else(|| self.platform.read_file(&request.file), Ok);
        let bytes = bytes.map_err(|error| Problems::unplaced(*unreadable(&name, &error)))?;
        let options = Options {
            record: request.record,
            columns: request.columns,
            changes: request.change,
            section: request.section,
            table_name: request.name,
            die: request.die,
            allows_faults: request.anyway,
            default_ratings: request.default_ratings,
            writes_empty_rules: request.empty_rules,
            replaces: self.engine().loaded_file(|path| is_output(path.as_ref())),
        };
        let (draft, problems) = self.engine().import(&name, &bytes, &options, preview)?;
        let mut reply = Reply::from(problems);
        reply.text = match output {
            None => Markup::verbatim(draft.text.clone()),
            Some(path) => {
                let in_the_way = (!request.force).then(|| {
                    Problem::error(Code::Import, format!("{} exists already", path.display()))
                        .help("Choose another name, or add `--force` to write over it.")
                });
                self.platform.write_unless(path, &draft.text, in_the_way)?;
                let what = match (&options.record, &draft.names[..]) {
                    (Some(_), names) if options.writes_empty_rules => {
                        counted(names.len(), "empty rule")
                    }
                    (Some(_), [_]) => "1 entry".into(),
                    (Some(_), names) => format!("{} entries", names.len()),
                    (None, [name]) => format!("the table {name}"),
                    (None, names) => format!("the tables {}", names.join(", ")),
                };
                Tone::Plain.line(&format!("Wrote {what} to {}", path.display()))
            }
        };
        Ok(reply.with(Answer::Imported {
            text: draft.text,
            names: draft.names,
            file: output.map(|path| path.to_string_lossy().into_owned()),
        }))
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        let real = |path| self.platform.real_path(path).ok();
        self.platform.is_file(one) && real(one).is_some_and(|one| Some(one) == real(other))
    }
}
