//! Records the current run, saves it, and adds it to the profile when it ends.
//!
//! The methods that start a run insert its [`Session`] into the world, and the others read it from there. The world
//! must also hold a [`ProfileStore`].

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::entry::RecordEntry;
use super::error::RecordsError;
use super::folder::DataFolder;
use super::playback::Playback;
use super::profile_store::ProfileStore;
use super::recording::Recording;
use super::run_files::{RunDestination, RunFiles};
use super::run_summary::RunSummary;
use super::save_slot::{SaveSlot, StoredRun};
use super::saved_run::{RecordingPrefix, SavedRun};
use super::session::Session;
use super::snapshot;
use super::tick_recorder::TickRecorder;
use super::writer::SaveWriter;
use crate::bot::BotMemory;
use crate::content::Content;
use crate::language::tr;
use crate::sim::state::{PackedIntent, Run};
use crate::sim::{Intent, run};
use crate::storage::{self, WriteError};

/// The default recorder records in memory, and writes no files.
#[derive(Resource, Default)]
pub(crate) struct RunRecorder {
    pub writer: SaveWriter,
    folder: Option<DataFolder>,
    save_slot: SaveSlot,
    /// `None` if the session is not recorded, and once the run has ended or the player has left it.
    tick_recorder: Option<TickRecorder>,
    /// Messages that the player has not been shown yet.
    notices: Vec<String>,
}

impl RunRecorder {
    /// Locks the folder `data_folder`, reads its profile, recovers a crashed run if there is one, and looks at the
    /// save.
    pub fn open(data_folder: &Path, content: &Content) -> Result<(Self, ProfileStore), RecordsError> {
        let (folder, lock) = DataFolder::lock(data_folder)?;
        let writer = SaveWriter::new(lock);
        let (mut store, profile_notice) = ProfileStore::open(folder.clone(), writer.clone(), content);
        let mut notices = Vec::from_iter(profile_notice);
        let journal = folder.journal();
        if journal.exists()
            && let Err(error) = store.recover_crashed_run(journal.clone(), content)
        {
            notices.push(error.reject(&journal).notice);
        }
        let mut save_slot = SaveSlot::new(&folder);
        save_slot.read(content, &mut notices);
        Ok((Self { writer, folder: Some(folder), save_slot, tick_recorder: None, notices }, store))
    }

    /// The messages and errors that the player has not been shown yet.
    pub fn take_notices(&mut self) -> Vec<String> {
        [std::mem::take(&mut self.notices), self.writer.take_notices()].concat()
    }

    #[cfg(feature = "online")]
    pub fn add_notice(&mut self, notice: String) {
        self.notices.push(notice);
    }

    /// Waits until everything has been written.
    pub fn flush(&self) -> Result<(), RecordsError> {
        self.writer.flush()
    }

    /// Whether the save file may be overwritten.
    pub fn can_save(&self) -> bool {
        self.save_slot.writable_path().is_some()
    }

    /// Whether a run of `session` is being saved, so that leaving it loses nothing.
    pub fn is_saving(&self, session: &Session) -> bool {
        session.is_saved() && self.can_save()
    }

    /// The run that Continue would resume.
    pub fn saved_run(&self) -> Option<&RunSummary> {
        self.save_slot.stored.as_ref().map(|stored| &stored.summary)
    }

    pub fn read_save(&mut self, content: &Content) -> Option<SavedRun> {
        self.save_slot.read(content, &mut self.notices)
    }

    /// Starts `session` for the new run in `world`. If the session is one that is saved, the previous save moves to the
    /// history.
    pub fn begin(&mut self, world: &mut World, session: Session, bot_memory: Option<&BotMemory>) {
        let prefix = Vec::from_iter(session.daily_date().cloned().map(RecordEntry::Daily));
        self.start_session(world, session, RecordingPrefix::Entries(prefix));
        if self.is_saving(world.resource()) {
            self.archive_save(world);
        }
        self.save(world, bot_memory);
    }

    /// Restores `save` into `world`, and starts `session`. For a daily run, `Playing` becomes `Daily`.
    pub fn resume(&mut self, world: &mut World, save: SavedRun, session: Session) {
        if let Some(notice) = save.missing_content_notice() {
            self.notices.push(notice);
            if session.is_saved() {
                self.back_up_save(save.path);
            }
        }
        save.snapshot.install(world);
        let session = match save.daily {
            Some(date) if session == Session::Playing => Session::Daily(date),
            _ => session,
        };
        self.start_session(world, session, save.prefix);
        if self.is_saving(world.resource()) {
            self.save_slot.stored = None;
            self.writer.submit(RunFiles::claim_save);
        }
    }

    /// Resumes the unfinished run at `index` in the history, which becomes the saved run.
    pub fn resume_from_history(
        &mut self,
        world: &mut World,
        index: usize,
        content: &Content,
    ) -> Result<(), RecordsError> {
        let path = world.resource::<ProfileStore>().wait_for_recording(index)?;
        let save = SavedRun::open(&path, content).map_err(RecordsError::reading(&path))?;
        let summary = world.resource_mut::<ProfileStore>().profile.history.remove(index);
        self.archive_save(world);
        self.resume(world, save, Session::Playing);
        self.save(world, None);
        // The run's file in the history is deleted only once the save is known to hold the run.
        let result = self.flush();
        if result.is_ok() && self.can_save() {
            _ = storage::remove(&path);
        } else {
            let mut store = world.resource_mut::<ProfileStore>();
            let index = index.min(store.profile.history.len());
            store.profile.history.insert(index, summary);
            store.write();
        }
        self.notices.extend(result.err().map(|error| error.to_string()));
        Ok(())
    }

    /// Starts practice from the state that `playback` has reached. The new recording includes what was played back.
    pub fn take_over(&mut self, world: &mut World, playback: &Playback) {
        let follows_live_reload = world.get_resource().is_some_and(Session::follows_live_reload);
        let prefix = RecordingPrefix::Entries(playback.played_entries().into());
        self.start_session(world, Session::Practice { follows_live_reload }, prefix);
    }

    fn start_session(&mut self, world: &mut World, session: Session, prefix: RecordingPrefix) {
        self.tick_recorder = None;
        if session.is_recorded() {
            let destination = match self.folder.clone() {
                Some(folder) if session.is_saved() => {
                    Some(RunDestination { folder, has_journal: session.counts_in_profile() })
                }
                _ => None,
            };
            self.writer.submit(|files| files.begin(destination, prefix));
            let tick_recorder = TickRecorder::new(world);
            append(&self.writer, world, vec![tick_recorder.snapshot(world).into()]);
            self.tick_recorder = Some(tick_recorder);
        }
        world.resource_mut::<ProfileStore>().clear_run_results();
        world.insert_resource(session);
    }

    /// Moves the run that is in the save file to the history, so that a new run does not overwrite it.
    fn archive_save(&mut self, world: &mut World) {
        let notice = self.save_slot.archive(&mut world.resource_mut::<ProfileStore>(), &self.writer);
        self.notices.extend(notice);
    }

    /// Copies the save at `path`, before it is overwritten by a version of the run that lacks some of its content.
    fn back_up_save(&mut self, path: PathBuf) {
        let Some(folder) = &self.folder else { return };
        let backup = folder.new_save_backup();
        self.notices.push(tr!("file-save-backed-up", path = backup.display()));
        self.writer.submit(move |_| {
            let copied = std::fs::read(path).and_then(|file| storage::replace(&backup, &file));
            Ok(copied.map_err(WriteError::at(&backup))?)
        });
    }

    /// Plays a tick and records it. Returns whether it saved or ended the run. `bot_memory` is stored in the save.
    pub fn play_tick(&mut self, world: &mut World, intents: &[Intent], bot_memory: Option<&BotMemory>) -> bool {
        let Some(tick_recorder) = &mut self.tick_recorder else {
            run::play_tick(world, intents);
            return false;
        };
        // The intents are recorded before they are played, so that a tick which crashes is in the recording.
        let mut entries_before_tick = Vec::from_iter(tick_recorder.snapshot_if_floor_changed(world));
        entries_before_tick.push(RecordEntry::Tick(intents.iter().copied().map(PackedIntent::from).collect()));
        append(&self.writer, world, entries_before_tick);
        run::play_tick(world, intents);
        let tick_entries = tick_recorder.after_tick(world);
        if !tick_entries.entries.is_empty() {
            append(&self.writer, world, tick_entries.entries);
        }
        let has_ended = world.resource::<Run>().outcome.is_some();
        if world.resource::<Session>().counts_in_profile() {
            world.resource_scope(|world, mut store: Mut<ProfileStore>| store.profile.update_codex(world));
        }
        if has_ended {
            self.finish(world);
        } else if tick_entries.should_save {
            self.save(world, bot_memory);
        }
        has_ended || tick_entries.should_save
    }

    /// Adds a player with `character` to the run, and records that.
    #[cfg(feature = "online")]
    pub fn add_player(&mut self, world: &mut World, character: &str) {
        run::add_player(world, character);
        if let Some(tick_recorder) = &self.tick_recorder {
            // Crash recovery plays on from the last snapshot, and knows only of ticks.
            append(
                &self.writer,
                world,
                vec![RecordEntry::Join(character.into()), tick_recorder.snapshot(world).into()],
            );
        }
    }

    /// Queues a save of the run at this tick, if its session is one that is saved.
    pub fn save(&self, world: &World, bot_memory: Option<&BotMemory>) {
        let Some(tick_recorder) = &self.tick_recorder else { return };
        let session = world.resource::<Session>();
        if !self.is_saving(session) {
            return;
        }
        let bot_memory = bot_memory.map(|bot_memory| snapshot::write_bot_memory(bot_memory, world.resource()));
        let snapshot = tick_recorder.snapshot(world);
        self.writer.submit(move |files| files.save(snapshot, bot_memory));
        if session.counts_in_profile() {
            world.resource::<ProfileStore>().write();
        }
    }

    /// Saves the run at this tick, unless it has ended, and stops recording it.
    pub fn leave(&mut self, world: &World, bot_memory: Option<&BotMemory>) {
        self.save(world, bot_memory);
        if self.tick_recorder.is_some() && self.is_saving(world.resource()) {
            self.save_slot.stored =
                Some(StoredRun { summary: RunSummary::of_world(world), is_by_bot: bot_memory.is_some() });
        }
        self.stop_recording(world);
        self.writer.submit(RunFiles::end);
        self.writer.submit(RunFiles::retry_profile);
    }

    fn stop_recording(&mut self, world: &World) {
        if let Some(tick_recorder) = self.tick_recorder.take() {
            append(&self.writer, world, vec![tick_recorder.snapshot(world).into()]);
        }
    }

    /// Deletes the save of a run that has been won or lost, and adds the run to the profile.
    fn finish(&mut self, world: &mut World) {
        self.stop_recording(world);
        let session = world.resource::<Session>();
        if session.is_saved()
            && let Some(path) = self.save_slot.writable_path()
        {
            self.writer.delete_file(path.into());
        }
        if session.counts_in_profile() {
            world.resource_scope(|world, mut store: Mut<ProfileStore>| store.add_finished_run(world));
        }
        self.writer.submit(RunFiles::end);
    }

    /// The recording of the last run that ended or was left, as the bytes of a file.
    pub fn recording_bytes(&self) -> Vec<u8> {
        self.writer.finish_jobs().recording.to_file()
    }

    /// The earlier parts of the last run's recording, if it grew too long for one file and there was no folder to write
    /// them to.
    pub fn earlier_parts(&self) -> Vec<Vec<u8>> {
        self.writer.finish_jobs().recording.finished_parts.clone()
    }

    /// The last part of the last run's recording, ready for playback.
    pub fn last_recording(&self, content: &Content) -> Result<Recording, RecordsError> {
        Recording::decode(&self.recording_bytes(), content).map_err(RecordsError::LastRecording)
    }
}

fn append(writer: &SaveWriter, world: &World, entries: Vec<RecordEntry>) {
    let content = world.resource::<Content>().clone();
    writer.submit(move |files| files.append(&content, entries));
}
