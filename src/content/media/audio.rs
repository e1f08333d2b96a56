//! Checks and decodes Ogg Vorbis and WAV files.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::MediaError;

/// The largest audio file, in bytes.
pub(in crate::content) const MAX_AUDIO_SIZE: usize = 48 << 20;
pub(in crate::content) const MAX_SOUND_SECS: u32 = 30;
pub(in crate::content) const MAX_MUSIC_SECS: u32 = 600;
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=192_000;

/// The bytes of an Ogg or WAV file.
#[derive(Clone, Debug)]
pub(crate) struct AudioFile(pub(in crate::content) Arc<[u8]>);

/// The first track of a file.
struct AudioStream {
    packets: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    sample_rate: u32,
    /// The length that the file declares, in samples of one channel.
    length: Option<u64>,
}

impl AudioFile {
    fn open(&self) -> Result<AudioStream, MediaError> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(self.0.clone())), Default::default());
        let probe = symphonia::default::get_probe();
        let packets = probe.probe(&Default::default(), source, Default::default(), Default::default())?;
        let track = packets.default_track(TrackType::Audio).ok_or(Error::Unsupported("no audio track"))?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(Error::Unsupported("codec"))?;
        let sample_rate = codec.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let sample_rate = sample_rate.ok_or(Error::Unsupported("sample rate"))?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
        let (track, length) = (track.id, track.num_frames);
        Ok(AudioStream { packets, decoder, track, sample_rate, length })
    }

    /// Checks that the file is whole, and at most `max_secs` long. This reads every packet, but decodes none.
    pub(in crate::content) fn check(&self, max_secs: u32) -> Result<(), MediaError> {
        let mut stream = self.open()?;
        let max_length = u64::from(max_secs) * u64::from(stream.sample_rate);
        let mut length = 0;
        loop {
            match stream.packets.next_packet() {
                Ok(Some(packet)) if packet.track_id == stream.track => length += packet.dur.get(),
                Ok(Some(_)) => {}
                // A WAV file that was written to a pipe does not know its length.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    if stream.length.is_some() || self.0.starts_with(b"OggS") {
                        return Err(MediaError::AudioIncomplete);
                    }
                    break;
                }
                Ok(None) => break,
                Err(error) => return Err(error.into()),
            }
            if length > max_length {
                return Err(MediaError::AudioTooLong(max_secs));
            }
        }
        // The reader skips damaged pages of an Ogg file, which leaves it shorter than it says.
        let is_whole = length > 0 && stream.length.is_none_or(|declared| length + 64 >= declared);
        if is_whole { Ok(()) } else { Err(MediaError::AudioIncomplete) }
    }

    /// The sample rate, and the left and right samples. A packet that cannot be decoded is left out.
    pub fn decode(&self) -> (u32, Vec<[f32; 2]>) {
        let mut stream = self.open().expect("loading has checked the file");
        let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
        while let Ok(Some(packet)) = stream.packets.next_packet() {
            if packet.track_id == stream.track
                && let Ok(decoded) = stream.decoder.decode(&packet)
            {
                decoded.copy_to_vec_interleaved(&mut samples);
                let channels = decoded.spec().channels().count().max(1);
                let level = |sample: f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
                frames.extend(samples.chunks_exact(channels).map(|frame| [frame[0], frame[1 % channels]].map(level)));
            }
        }
        (stream.sample_rate, frames)
    }
}
