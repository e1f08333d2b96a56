//! Tries a file operation again while another program holds the file, as virus scanners and indexers do on Windows.

use std::io;
use std::time::Duration;

/// The wait before the first retry. Each later wait is twice as long, and all together take two and a half seconds.
const FIRST_WAIT: Duration = Duration::from_millis(10);
const RETRIES: u32 = 8;

pub(super) fn retry<T>(operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry_with(std::thread::sleep, operation)
}

fn is_busy(error: &io::Error) -> bool {
    // The Windows error codes are access denied, sharing violation and lock violation.
    error.kind() == io::ErrorKind::ResourceBusy || cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

fn retry_with<T>(mut wait: impl FnMut(Duration), mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for attempt in 0..RETRIES {
        match operation() {
            Err(error) if is_busy(&error) => wait(FIRST_WAIT * (1 << attempt)),
            result => return result,
        }
    }
    operation()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Retries an operation whose first `failures` tries fail with `kind`. Returns whether it succeeded, and how many
    /// tries were made.
    fn with_failures(failures: u32, kind: io::ErrorKind) -> (bool, u32) {
        let mut tries = 0;
        let operation = || {
            tries += 1;
            if tries <= failures { Err(kind.into()) } else { Ok(()) }
        };
        (retry_with(|_| {}, operation).is_ok(), tries)
    }

    #[test]
    fn only_a_busy_file_is_retried_and_only_a_limited_number_of_times() {
        assert_eq!(with_failures(3, io::ErrorKind::ResourceBusy), (true, 4));
        assert_eq!(with_failures(1000, io::ErrorKind::ResourceBusy), (false, RETRIES + 1));
        assert_eq!(with_failures(1, io::ErrorKind::StorageFull), (false, 1));
    }
}
