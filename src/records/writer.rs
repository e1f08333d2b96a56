//! The thread that packs and writes, in the order asked, so that no frame waits for a disk.

use std::fs::File;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use super::run_files::RunFiles;

type WriteJob = Box<dyn FnOnce(&mut RunFiles) -> Result<(), String> + Send>;

#[derive(Clone)]
pub(crate) struct SaveWriter {
    orders: Sender<WriteJob>,
    troubles: Arc<Mutex<Vec<String>>>,
    news: Arc<Mutex<Vec<String>>>,
}

impl SaveWriter {
    pub(super) fn new(lock: Option<File>) -> Self {
        let ((orders, inbox), troubles) = (mpsc::channel::<WriteJob>(), Arc::<Mutex<Vec<_>>>::default());
        let news = Arc::<Mutex<Vec<_>>>::default();
        let (outbox, told) = (troubles.clone(), news.clone());
        std::thread::spawn(move || {
            let mut desk = RunFiles::new(lock, told);
            for trouble in inbox.into_iter().filter_map(|order| order(&mut desk).err()) {
                outbox.lock().expect("nothing panics with the lock").push(trouble);
            }
        });
        Self { orders, troubles, news }
    }

    /// An error goes to the troubles.
    pub(super) fn tell(&self, order: impl FnOnce(&mut RunFiles) -> Result<(), String> + Send + 'static) {
        self.orders.send(Box::new(order)).expect("the scribe lives as long as anyone can tell it anything");
    }

    /// Waits for all that it has been told, and then for the answer.
    pub(super) fn ask<T: Send + 'static>(&self, question: impl FnOnce(&mut RunFiles) -> T + Send + 'static) -> T {
        let (reply, answer) = mpsc::channel();
        self.tell(move |desk| reply.send(question(desk)).map_err(|error| error.to_string()));
        answer.recv().expect("the scribe answers")
    }

    /// What has gone wrong since this was last asked.
    pub(super) fn troubles(&self) -> Vec<String> {
        std::mem::take(&mut self.troubles.lock().expect("nothing panics with the lock"))
    }

    /// What else the player should be told.
    pub(super) fn news(&self) -> Vec<String> {
        std::mem::take(&mut self.news.lock().expect("nothing panics with the lock"))
    }

    /// Writes out the journal and leaves it where it is, and lets go of the folder.
    pub fn release(&self) {
        self.ask(RunFiles::let_go);
    }

    /// Saves the run from its recording alone, for when its world is out of reach. Says what went wrong.
    pub fn save_without_world(&self) -> Vec<String> {
        self.tell(RunFiles::save_from_recording);
        self.ask(|_| ());
        self.troubles()
    }
}
