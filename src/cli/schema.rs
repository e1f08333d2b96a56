//! `microrogue schema`: prints the JSON Schema of all content.

use std::io::{self, Write};

use super::CliError;
use crate::content::schema::json_schema;

pub(super) fn run() -> Result<(), CliError> {
    Ok(writeln!(io::stdout(), "{:#}", json_schema())?)
}
