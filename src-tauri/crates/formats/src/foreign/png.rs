//! A character card inside a PNG. Only the text chunks are read; the image is never decoded.

use std::io::Read;

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, STANDARD_NO_PAD},
};

use crate::limits::CARD_BYTES;

pub const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The newer format first.
const KEYWORDS: [&str; 2] = ["ccv3", "chara"];
const SIZE: (u32, u32) = (400, 600);

/// The card's JSON.
pub fn card_in(png: &[u8]) -> Result<String, String> {
    let named = |wanted: &str| {
        chunks(png).filter(|(kind, _)| [b"tEXt", b"zTXt", b"iTXt"].contains(kind)).find_map(|(kind, data)| {
            let (keyword, rest) = split_at_zero(data)?;
            keyword.eq_ignore_ascii_case(wanted.as_bytes()).then_some((kind, rest))
        })
    };
    let (kind, rest) = KEYWORDS.into_iter().find_map(named).ok_or(
        "this image holds no character card. Chat programs and image editors often strip it; use the original file",
    )?;
    let damaged = |why: &dyn std::fmt::Display| format!("its character card is damaged ({why})");
    let (is_packed, text) = match (kind, rest) {
        (b"tEXt", text) => (false, text),
        (b"zTXt", [_, packed @ ..]) => (true, packed),
        // After its two flags come a language and a translated keyword.
        (_, [is_packed, _, rest @ ..]) => {
            let text = split_at_zero(rest).and_then(|(_, rest)| split_at_zero(rest));
            (*is_packed != 0, text.ok_or_else(|| damaged(&"it is cut off"))?.1)
        }
        _ => return Err(damaged(&"it is cut off")),
    };
    let mut encoded = Vec::new();
    let reader: Box<dyn Read> =
        if is_packed { Box::new(flate2::read::ZlibDecoder::new(text)) } else { Box::new(text) };
    if reader.take(CARD_BYTES + 1).read_to_end(&mut encoded).map_err(|error| damaged(&error))? as u64
        > CARD_BYTES
    {
        return Err(format!("its character card unpacks to over {} MB", CARD_BYTES >> 20));
    }
    if encoded.starts_with(b"{") {
        return Ok(crate::decode(&encoded).value);
    }
    encoded.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    Ok(crate::decode(&STANDARD_NO_PAD.decode(encoded).map_err(|error| damaged(&error))?).value)
}

/// A plain figure on a colour that follows from the card.
pub fn with_card(card: &str) -> Result<Vec<u8>, png::EncodingError> {
    let hash = card.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let ground = [0, 8, 16].map(|shift| 60 + (hash >> shift) as u8 / 3);
    let within = |(x, y): (i64, i64), (across, down, radius): (i64, i64, i64)| {
        (x - across).pow(2) + (y - down).pow(2) < radius.pow(2)
    };
    let pixels = (0..SIZE.1.into()).flat_map(|y| (0..SIZE.0.into()).map(move |x| (x, y)));
    let pixels: Vec<_> =
        pixels.map(|at| u8::from(within(at, (200, 240, 85)) || within(at, (200, 540, 190)))).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIZE.0, SIZE.1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette([ground, ground.map(|channel| channel + 100)].concat());
    encoder.add_text_chunk("chara".into(), STANDARD.encode(card))?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// Each chunk's type and data, as far as the file is whole.
fn chunks(png: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    let mut rest = png.strip_prefix(SIGNATURE).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(4..).unwrap_or_default();
        Some((kind, data))
    })
}

fn split_at_zero(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let at = bytes.iter().position(|byte| *byte == 0)?;
    Some((&bytes[..at], &bytes[at + 1..]))
}
