//! The thread that packs and writes, in the order asked, so that no frame waits for a disk.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use super::folder;
use super::recording::Entry;
use super::tape::{self, Tape};
use crate::storage::Fault;

type Order = Box<dyn FnOnce(&mut Desk) -> Result<(), String> + Send>;

#[derive(Clone)]
pub(crate) struct Scribe {
    orders: Sender<Order>,
    troubles: Arc<Mutex<Vec<String>>>,
}

#[derive(Default)]
pub(super) struct Desk {
    pub tape: Tape,
    journal: Option<(PathBuf, BufWriter<File>)>,
    lock: Option<File>,
}

impl Scribe {
    pub(super) fn new(lock: Option<File>) -> Self {
        let ((orders, inbox), troubles) = (mpsc::channel::<Order>(), Arc::<Mutex<Vec<_>>>::default());
        let outbox = troubles.clone();
        std::thread::spawn(move || {
            let mut desk = Desk { lock, ..Desk::default() };
            for trouble in inbox.into_iter().filter_map(|order| order(&mut desk).err()) {
                outbox.lock().expect("nothing panics with the lock").push(trouble);
            }
        });
        Self { orders, troubles }
    }

    /// An error goes to the troubles.
    pub(super) fn tell(&self, order: impl FnOnce(&mut Desk) -> Result<(), String> + Send + 'static) {
        self.orders.send(Box::new(order)).expect("the scribe lives as long as anyone can tell it anything");
    }

    /// Waits for all that it has been told, and then for the answer.
    pub(super) fn ask<T: Send + 'static>(&self, question: impl FnOnce(&mut Desk) -> T + Send + 'static) -> T {
        let (reply, answer) = mpsc::channel();
        self.tell(move |desk| reply.send(question(desk)).map_err(|error| error.to_string()));
        answer.recv().expect("the scribe answers")
    }

    /// What has gone wrong since this was last asked.
    pub(super) fn troubles(&self) -> Vec<String> {
        std::mem::take(&mut self.troubles.lock().expect("nothing panics with the lock"))
    }

    /// Writes out the journal and leaves it where it is, and lets go of the folder.
    pub fn down_tools(&self) {
        self.ask(|desk| (desk.journal, desk.lock) = (None, None));
    }
}

pub(super) fn failed(file: &Path) -> impl FnOnce(io::Error) -> String {
    move |error| format!("{} cannot be written: {error}.", file.display())
}

impl Desk {
    /// Starts a new tape, and with a `journal` also writes each entry there as it comes.
    pub fn begin(&mut self, journal: Option<PathBuf>) -> Result<(), String> {
        (self.tape, self.journal) = (Tape::default(), None);
        let Some(path) = journal else { return Ok(()) };
        let mut file = BufWriter::new(File::create(&path).map_err(failed(&path))?);
        file.write_all(tape::heading().as_bytes()).map_err(failed(&path))?;
        self.journal = Some((path, file));
        Ok(())
    }

    pub fn note(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<(), String> {
        let mut result = Ok(());
        for entry in entries {
            // So it is on disk each second.
            let (flushes, line) = (!matches!(entry, Entry::Tick(_)), self.tape.push(entry));
            let Some((path, file)) = &mut self.journal else { continue };
            if let Err(error) = file.write_all(line).and_then(|()| if flushes { file.flush() } else { Ok(()) }) {
                result = Err(failed(path)(error));
                _ = self.end_journal();
            }
        }
        result
    }

    pub fn end_journal(&mut self) -> Result<(), String> {
        let path = self.journal.take().map(|(path, _)| path);
        path.map_or(Ok(()), |path| folder::remove(&path).map_err(failed(&path)))
    }
}

/// The file of a recording of all that is whole in the journal at `path`.
pub(super) fn recover(path: &Path) -> Result<Vec<u8>, Fault> {
    let (mut lines, mut tape) = (BufReader::new(File::open(path)?).split(b'\n'), Tape::default());
    tape::check_heading(&lines.next().transpose()?.unwrap_or_default())?;
    lines.map_while(|line| serde_json::from_slice(&line.ok()?).ok()).for_each(|entry| _ = tape.push(entry));
    Ok(tape.sealed([]))
}
