//! `microrogue schema`.

use std::io::{self, Write};

use super::Failure;
use crate::content::schema::json_schema;

pub(super) fn run() -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{:#}", json_schema())?)
}
