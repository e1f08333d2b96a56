//! Records the run that is being played, saves it, and enters it in the profile when it ends.

mod shelf;

use std::path::Path;

use bevy::prelude::*;

use super::daily::Date;
use super::folder::DataFolder;
use super::format;
use super::playback::Playback;
use super::profile::{self, Profile, RunSummary};
use super::recording::{RecordEntry, Recording, describe_losses};
use super::run_files::{RunFiles, Storage, failed};
use super::tick_recorder::TickRecorder;
use super::writer::SaveWriter;
use crate::bot::Brains;
use crate::content::units::TICK_RATE;
use crate::content::{Content, scope};
use crate::sim::Intent;
use crate::sim::run::{self};
use crate::sim::state::{Packed, Run};
use crate::storage::{self, ReadError, RecordFile};

/// What a run counts for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Standing {
    Own,
    Daily(Date),
    /// The bot's. It is saved, and the profile knows nothing of it.
    Bots,
    /// Nothing of it is stored.
    #[default]
    Practice,
}

impl Standing {
    fn is_the_players(&self) -> bool {
        matches!(self, Self::Own | Self::Daily(_))
    }

    pub fn date(&self) -> Option<&Date> {
        if let Self::Daily(date) = self { Some(date) } else { None }
    }
}

#[derive(Resource)]
pub(crate) struct RunRecorder {
    pub writer: SaveWriter,
    /// Without it nothing is stored.
    folder: Option<DataFolder>,
    /// False while a save that cannot be read or moved is in the way.
    may_save: bool,
    pub profile: Profile,
    profile_file: RecordFile,
    /// The run in the save, unless that is the one being played, and whether the bot made it.
    pub saved: Option<(RunSummary, bool)>,
    pub standing: Standing,
    /// Until the run ends or is left.
    recorder: Option<TickRecorder>,
    /// The names of the unlocks that the last run earned.
    pub unlocked: Vec<String>,
    notices: Vec<String>,
}

impl Default for RunRecorder {
    /// One that records in memory, and stores nothing.
    fn default() -> Self {
        Self {
            writer: SaveWriter::new(None),
            folder: None,
            may_save: false,
            profile: default(),
            profile_file: default(),
            saved: None,
            standing: default(),
            recorder: None,
            unlocked: Vec::new(),
            notices: Vec::new(),
        }
    }
}

impl RunRecorder {
    /// Claims the folder `data` and recovers what a crash has left there, or says why nothing can be stored in it.
    pub fn open(data: &Path, content: &Content) -> Result<Self, String> {
        let (folder, lock) = DataFolder::claim(data)?;
        let (profile_file, profile, notice) = RecordFile::open(Some(folder.profile()), profile::VERSION, |_| Ok(()));
        let (writer, notices) = (SaveWriter::new(Some(lock)), Vec::from_iter(notice));
        let mut keeper =
            Self { writer, folder: Some(folder), may_save: true, profile, profile_file, notices, ..default() };
        keeper.recover(content);
        keeper.saved = keeper.read_save(content).map(|save| (shelf::past_of(&save), save.brains().is_some()));
        Ok(keeper)
    }

    /// All that the player has yet to be told.
    pub fn notices(&mut self) -> Vec<String> {
        [std::mem::take(&mut self.notices), self.writer.troubles(), self.writer.news()].concat()
    }

    /// Waits until all is written, and says what could not be.
    pub fn flush(&self) -> Result<(), String> {
        self.writer.ask(|_| ());
        let troubles = self.writer.troubles();
        if troubles.is_empty() { Ok(()) } else { Err(troubles.join(" ")) }
    }

    pub fn can_save(&self) -> bool {
        self.may_save
    }

    pub fn is_practising(&self) -> bool {
        self.standing == Standing::Practice && self.recorder.is_some()
    }

    /// Whether leaving now would lose nothing.
    pub fn is_saving(&self) -> bool {
        self.may_save && self.standing != Standing::Practice
    }

    pub fn read_save(&mut self, content: &Content) -> Option<Recording> {
        let path = self.folder.as_ref().filter(|_| self.may_save)?.save();
        match Recording::open(&path, content) {
            Ok(save) => return Some(save),
            Err(ReadError::Unreadable(error)) if error.kind() == std::io::ErrorKind::NotFound => {}
            Err(fault) => {
                let refusal = fault.reject(&path);
                self.may_save = refusal.is_moved_aside;
                self.notices.push(refusal.notice);
            }
        }
        self.saved = None;
        None
    }

    /// Takes on the run that has just been started in `world`. A saved one makes way for it, into the history.
    pub fn begin(&mut self, world: &World, standing: Standing, brains: Option<&Brains>) {
        let preface = Vec::from_iter(standing.date().cloned().map(RecordEntry::Daily));
        self.take_on(world, standing, preface);
        self.shelve_the_save();
        self.save(world, brains);
    }

    /// Puts the run of `save` in `world`, and takes it on.
    pub fn resume(&mut self, world: &mut World, save: Recording, standing: Standing) {
        let reading = save.last_reading();
        self.notices.extend(describe_losses(&reading.gone));
        if let Some(path) = &save.path
            && !reading.gone.is_empty()
            && standing != Standing::Practice
        {
            self.copy_the_save(path.clone());
        }
        reading.install(world);
        let standing = save.daily.filter(|_| standing == Standing::Own).map_or(standing, Standing::Daily);
        self.take_on(
            world,
            standing,
            save.entries.into_iter().filter(|entry| !matches!(entry, RecordEntry::Bot(_))).collect(),
        );
        self.saved.take_if(|_| self.standing != Standing::Practice);
        if self.is_saving() {
            self.writer.tell(RunFiles::allow_saving);
        }
    }

    /// Takes on the run that `playback` has put in `world`, as practice. Its recording reaches back before that.
    pub fn take_over(&mut self, world: &World, playback: &Playback) {
        self.take_on(world, Standing::Practice, playback.so_far().into());
    }

    fn take_on(&mut self, world: &World, standing: Standing, mut entries: Vec<RecordEntry>) {
        let storage = match (&self.folder, &standing) {
            (None, _) | (_, Standing::Practice) => None,
            (Some(folder), _) => Some(Storage { folder: folder.clone(), has_journal: standing.is_the_players() }),
        };
        let content = world.resource::<Content>().clone();
        let recorder = TickRecorder::new(world);
        // A save ends in this very snapshot, unless the content has changed since.
        let snapshot = recorder.snapshot(world);
        if !matches!(entries.last(), Some(RecordEntry::Snapshot { state, .. }) if *state == snapshot.state) {
            entries.push(snapshot.into());
        }
        self.writer.tell(|desk| desk.begin(storage).and(desk.note(content, entries)));
        (self.standing, self.recorder, self.unlocked) = (standing, Some(recorder), Vec::new());
    }

    /// Plays a tick and records it. Says whether that led to a save. `brains` are the bot's, if it is playing.
    pub fn play_tick(&mut self, world: &mut World, intents: &[Intent], brains: Option<&Brains>) -> bool {
        let Some(recorder) = &mut self.recorder else {
            run::play_tick(world, intents);
            return false;
        };
        // The intents go first, so that a tick which crashes is in the recording.
        let before = [
            recorder.follow_floor(world),
            Some(RecordEntry::Tick(intents.iter().copied().map(Packed::from).collect())),
        ];
        note(&self.writer, world, before.into_iter().flatten());
        run::play_tick(world, intents);
        let (take, run) = (recorder.after_tick(world), world.resource::<Run>());
        if !take.entries.is_empty() {
            note(&self.writer, world, take.entries);
        }
        if self.standing.is_the_players() && (run.ticks.0 % TICK_RATE == 1 || run.outcome.is_some()) {
            self.profile.update_codex(world);
        }
        match run.outcome {
            Some(_) => self.finish(world),
            None if take.should_save => self.save(world, brains),
            None => return false,
        }
        true
    }

    pub fn save(&self, world: &World, brains: Option<&Brains>) {
        let (Some(recorder), true) = (&self.recorder, self.is_saving()) else { return };
        let memory = brains.map(|brains| RecordEntry::Bot(scope::write(world.resource::<Content>().names(), brains)));
        let snapshot = recorder.snapshot(world);
        self.writer.tell(move |desk| desk.save(snapshot, memory));
        self.keep_profile();
    }

    /// Saves the run at this tick, if it goes on, and lets go of it.
    pub fn leave(&mut self, world: &World, brains: Option<&Brains>) {
        self.save(world, brains);
        if self.stop_recording(world) && self.is_saving() {
            self.saved = Some((self.past(world), brains.is_some()));
        }
        self.writer.tell(|desk| desk.end());
        self.retry_profile();
    }

    /// Says whether it was recording.
    fn stop_recording(&mut self, world: &World) -> bool {
        let closing = self.recorder.take().map(|recorder| RecordEntry::from(recorder.snapshot(world)));
        closing.map(|closing| note(&self.writer, world, [closing])).is_some()
    }

    fn finish(&mut self, world: &World) {
        self.stop_recording(world);
        if let Some(path) = self.folder.as_ref().filter(|_| self.is_saving()).map(DataFolder::save) {
            self.writer.tell(move |_| storage::remove(&path).map_err(failed(&path)));
        }
        if self.standing.is_the_players() {
            let (past, config) = (self.past(world), &world.resource::<Run>().config);
            if config.level.is_none() && !config.invulnerable {
                self.unlocked = self.profile.count_run(world.resource(), &past, world.resource());
            }
            self.enter(past, |desk, path| storage::replace(path, &desk.tape.sealed([])));
        }
        self.writer.tell(|desk| desk.end());
    }

    pub fn past(&self, world: &World) -> RunSummary {
        RunSummary::of(world.resource(), world.resource(), world.resource(), self.standing.date())
    }

    /// The file of the recording of the last run that has ended or been left.
    pub fn sealed(&self) -> Vec<u8> {
        self.writer.ask(|desk| desk.tape.sealed([]))
    }

    /// The files of its earlier parts, if it grew too long for one and there was no folder to store them in.
    pub fn earlier_parts(&self) -> Vec<Vec<u8>> {
        self.writer.ask(|desk| desk.tape.parts.clone())
    }

    /// The last part, ready to play.
    pub fn last_recording(&self, content: &Content) -> Result<Recording, ReadError> {
        Recording::new(format::decode(&self.sealed())?, content)
    }
}

fn note(writer: &SaveWriter, world: &World, entries: impl IntoIterator<Item = RecordEntry> + Send + 'static) {
    let content = world.resource::<Content>().clone();
    writer.tell(|desk| desk.note(content, entries));
}
