//! Reads the Fluent files under `assets/languages/`.

use std::collections::BTreeMap;

use super::SourceFile;
use super::read_context::{FileSpan, Problem};
use super::source_file::is_messages;
use crate::language::{LanguageCode, MessageFile};

const FOLDER: &str = "assets/languages/";

/// The files of each language in the order of loading, each with its index in the list of source files.
pub(super) type Languages = BTreeMap<LanguageCode, Vec<(usize, MessageFile)>>;

pub(super) fn read(files: &[SourceFile]) -> (Languages, Vec<Problem>) {
    let (mut languages, mut problems) = (Languages::new(), Vec::new());
    for (index, file) in files.iter().enumerate().filter(|(_, file)| is_messages(&file.path)) {
        let mut report = |bytes, message| problems.push(Problem::new(&FileSpan { file: index, bytes }, message));
        let path = file.path.to_lowercase();
        let code =
            path.strip_prefix(FOLDER).and_then(|rest| rest.split(['/', '.']).next()?.parse::<LanguageCode>().ok());
        // A longer word would pass for a code, but is surely a name such as `polish`.
        match (code.filter(|code| code.language.as_str().len() <= 3), MessageFile::parse(&file.text)) {
            (Some(code), Ok(messages)) => languages.entry(code).or_default().push((index, messages)),
            (None, _) => report(0..0, format!("messages belong in a folder such as `{FOLDER}es/` or `{FOLDER}pt-BR/`")),
            (_, Err((_, errors))) => errors.into_iter().take(20).for_each(|(bytes, message)| report(bytes, message)),
        }
    }
    (languages, problems)
}
