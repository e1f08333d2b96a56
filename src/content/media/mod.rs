//! Files that other programs write: PNG and Aseprite pictures, which become SVG drawings and rigs, and Ogg and WAV audio.

mod aseprite;
mod audio;
mod picture;
#[cfg(test)]
mod tests;

pub(super) use aseprite::convert as convert_aseprite;
pub(crate) use audio::AudioFile;
pub(super) use audio::{MAX_AUDIO_SIZE, MAX_MUSIC_SECS, MAX_SOUND_SECS};
pub(super) use picture::{PictureName, convert_png};

#[derive(Debug, thiserror::Error)]
pub(crate) enum MediaError {
    #[error("this is not a PNG file, or it is damaged ({0}); export it again")]
    Png(#[from] png::DecodingError),
    #[error("this is not an Aseprite file, or it is damaged; save it again")]
    Aseprite,
    #[error("the tilemap layer `{0}` cannot be read; in Aseprite, choose Layer > Convert To > Layer")]
    TilemapLayer(String),
    #[error("this picture is {0} by {1} pixels, and the limit is {max} by {max}; scale it down", max = picture::MAX_SIDE)]
    TooManyPixels(u32, u32),
    #[error("at {0} pixels to a tile this picture is over 8 tiles wide or high; raise the number after its `@`")]
    TooManyTiles(u32),
    #[error(
        "this animation has over {} frames or layers, or over {} million pixels in all; make it smaller",
        aseprite::MAX_FRAMES,
        aseprite::MAX_PIXELS / 1_000_000
    )]
    AnimationTooLarge,
    #[error("this is not Ogg Vorbis or WAV audio, or it is damaged ({0}); export it again")]
    Audio(#[from] symphonia::core::errors::Error),
    #[error("this audio is empty, cut short or damaged; export it again")]
    AudioIncomplete,
    #[error("this audio is over {0} seconds long, the limit; shorten it")]
    AudioTooLong(u32),
}
