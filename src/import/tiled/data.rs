//! Decodes the tiles of a layer or of a chunk.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::import::map::{MapError, items, number, text_of};

/// The `count` tile numbers in `data`, which is encoded as `layer` says.
pub(super) fn decode(data: &Value, layer: &Value, count: usize) -> Result<Vec<u32>, MapError> {
    let damaged = |cause: &dyn std::fmt::Display| MapError::Invalid(format!("its tiles are damaged: {cause}"));
    let gids: Vec<u32> = match data {
        // An empty layer of an infinite map has no chunks.
        Value::Null => return Ok(Vec::new()),
        Value::String(text) if layer["encoding"] == "base64" => {
            let packed =
                BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).map_err(|error| damaged(&error))?;
            let bytes =
                unpack(&packed, &text_of(&layer["compression"]), count * 4 + 4).map_err(|error| damaged(&error))?;
            bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
        }
        Value::String(text) => {
            let numbers = text.split(',').map(str::trim).filter(|number| !number.is_empty());
            numbers.map(str::parse).collect::<Result<_, _>>().map_err(|error| damaged(&error))?
        }
        list => items(list).iter().map(|gid| number(gid) as u32).collect(),
    };
    if gids.len() == count {
        Ok(gids)
    } else {
        Err(damaged(&format!("its size needs {count}, and it has another number")))
    }
}

/// At most `limit` of the unpacked bytes.
fn unpack(packed: &[u8], compression: &str, limit: usize) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other)?),
        other => return Err(io::Error::other(format!("`{other}` is no compression that Tiled writes"))),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
