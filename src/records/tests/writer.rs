//! The order of background jobs, and what happens when one fails.

use std::sync::mpsc;

use super::*;
use crate::records::writer::SaveWriter;

#[test]
fn jobs_run_in_order_whether_the_pool_or_a_waiting_caller_runs_them() {
    let writer = SaveWriter::default();
    let (sender, receiver) = mpsc::channel();
    for number in 0..2000 {
        let sender = sender.clone();
        writer.submit(move |_| {
            sender.send(number).unwrap();
            Ok(())
        });
        if number % 97 == 0 {
            writer.flush().unwrap();
        }
    }
    writer.flush().unwrap();
    assert!(receiver.try_iter().eq(0..2000));
}

#[test]
fn a_job_that_panics_is_reported_and_later_jobs_still_run() {
    let writer = SaveWriter::default();
    writer.submit(|_| panic!("this panic is part of the test"));
    writer.submit(|_| Err(RecordsError::Pruned));
    let Err(RecordsError::Several(errors)) = writer.flush() else { panic!("no error was reported") };
    assert!(matches!(errors[..], [RecordsError::WriterPanicked, RecordsError::Pruned]), "{errors:?}");
}
