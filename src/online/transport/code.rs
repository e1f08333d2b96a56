//! The code that a host sends to its friends.

use std::fmt;
use std::str::FromStr;

use iroh::EndpointAddr;
use iroh_tickets::{ParseError, Ticket};
use serde::{Deserialize, Serialize};

use crate::online::OnlineError;
use crate::online::message::JoinSecret;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameCode {
    pub(in crate::online) address: EndpointAddr,
    /// `None` for a game that was found on the network.
    pub(in crate::online) secret: Option<JoinSecret>,
}

impl Ticket for GameCode {
    const KIND: &str = "microrogue";

    fn encode_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a code can be written")
    }

    fn decode_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        Ok(postcard::from_bytes(bytes)?)
    }
}

impl fmt::Display for GameCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.encode_string())
    }
}

impl FromStr for GameCode {
    type Err = OnlineError;

    /// A chat program may have wrapped the code, or put quotes around it.
    fn from_str(text: &str) -> Result<Self, OnlineError> {
        let letters = text.replace(|letter: char| !letter.is_ascii_alphanumeric(), "").to_ascii_lowercase();
        Self::decode_string(&letters).map_err(|_| OnlineError::NotACode)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_paste_it_and_a_part_of_one_is_refused() {
        let address = EndpointAddr::new(iroh::SecretKey::from_bytes(&[7; 32]).public());
        let code =
            GameCode { address: address.with_ip_addr(([127, 0, 0, 1], 4000).into()), secret: Some(JoinSecret(9)) };
        let text = code.to_string();
        let (start, end) = text.split_at(30);
        for pasted in [text.clone(), text.to_uppercase(), format!(" “{start}\r\n{end}”.\n")] {
            assert_eq!(pasted.parse::<GameCode>().unwrap(), code);
        }
        assert!((0..text.len()).all(|length| text[..length].parse::<GameCode>().is_err()));
    }
}
