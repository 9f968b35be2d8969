//! Text, Markdown, PDF files and web pages, cut into passages that can be read alone.

mod html;
mod pdf;

use std::{
    fs,
    path::{Path, PathBuf},
};

use kith_core::base::language::{estimate_tokens, is_han};

use crate::{FormatError, Read, decode};

pub const EXTENSIONS: [&str; 5] = ["txt", "text", "md", "markdown", "pdf"];
/// More than this is a whole disk, not a folder of documents.
const MAX_FILES: usize = 5000;
const MAX_DEPTH: usize = 12;
/// The embedder reads 128 tokens, and every token of a passage slows the turn that consults it.
const PASSAGE_TOKENS: usize = 80;

/// A passage's page, in a PDF, and its text.
pub type Passage = (Option<u32>, String);

/// The documents in a folder and below it, in the order of their paths. Hidden files are left out.
pub fn list(folder: &Path) -> Result<Read<Vec<PathBuf>>, FormatError> {
    let (mut files, mut others, mut waiting, mut seen) =
        (Vec::new(), Vec::new(), vec![(folder.to_owned(), 0)], 0);
    while let Some((path, depth)) = waiting.pop() {
        seen += 1;
        if seen > MAX_FILES || depth > MAX_DEPTH {
            let problem = format!(
                "it holds over {MAX_FILES} files or nests over {MAX_DEPTH} deep. Choose a smaller folder"
            );
            return Err(FormatError::unusable(folder, problem));
        }
        if path.is_file() {
            if EXTENSIONS.contains(&extension(&path).as_str()) { &mut files } else { &mut others }.push(path);
        } else if depth == 0 || path.is_dir() {
            let failed = |source| FormatError::Read { path: path.clone(), source };
            for entry in fs::read_dir(&path).map_err(failed)? {
                let entry = entry.map_err(failed)?;
                if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                    waiting.push((entry.path(), depth + 1));
                }
            }
        } else {
            others.push(path);
        }
    }
    files.sort();
    let warning = others.iter().min().map(|first| {
        let more = if others.len() > 1 { format!(", and {} more", others.len() - 1) } else { String::new() };
        format!("left out as not text, Markdown or PDF: {}{more}", first.display())
    });
    Ok(Read { value: files, warnings: warning.into_iter().collect() })
}

pub fn parse(bytes: &[u8], file: &Path) -> Result<Read<Vec<Passage>>, FormatError> {
    let is_pdf = extension(file) == "pdf" || bytes.starts_with(b"%PDF-");
    let Read { value: pages, warnings } = if is_pdf {
        pdf::pages(bytes).map_err(|problem| FormatError::unusable(file, problem))?
    } else {
        let Read { value, warnings } = decode(bytes);
        if value.contains('\0') {
            return Err(FormatError::unusable(file, "it is not text"));
        }
        Read { value: vec![value], warnings }
    };
    let pages = (1..).zip(&pages);
    let value: Vec<_> = pages
        .flat_map(|(page, text)| passages(text).into_iter().map(move |text| (is_pdf.then_some(page), text)))
        .collect();
    if value.is_empty() {
        let hint = if is_pdf { " that can be read. A scan needs text recognition first" } else { "" };
        return Err(FormatError::unusable(file, format!("it holds no text{hint}")));
    }
    Ok(Read { value, warnings }.about(Some(file)))
}

/// Without its scripts, styles and navigation.
pub fn parse_html(bytes: &[u8]) -> Vec<Passage> {
    unpaged(&html::text(&decode(bytes).value))
}

pub fn parse_text(bytes: &[u8]) -> Vec<Passage> {
    unpaged(&decode(bytes).value)
}

fn unpaged(text: &str) -> Vec<Passage> {
    let text = text.replace(|character: char| character.is_control() && character != '\n', " ");
    passages(&text).into_iter().map(|text| (None, text)).collect()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whole sentences of one paragraph. A heading, or a paragraph too short to stand alone, joins what follows.
fn passages(text: &str) -> Vec<String> {
    let (mut passages, mut current) = (Vec::new(), String::new());
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    for paragraph in lines.split(|line| line.is_empty()) {
        let mut joined = String::new();
        for line in paragraph.iter().filter(|line| line.chars().any(char::is_alphanumeric)) {
            let heading = line
                .strip_prefix('#')
                .map(|rest| rest.trim_start_matches('#'))
                .filter(|rest| rest.starts_with(' '));
            if heading.is_some() && joined.is_empty() && !current.is_empty() && !current.ends_with(':') {
                passages.push(std::mem::take(&mut current));
            }
            let line = heading.map_or_else(
                || line.trim_start_matches("> ").replace("**", ""),
                |heading| format!("{heading}:"),
            );
            line.split_whitespace().for_each(|word| append(&mut joined, word));
        }
        for piece in sentences(&joined) {
            if !current.is_empty() && estimate_tokens(&current) + estimate_tokens(piece) > PASSAGE_TOKENS {
                passages.push(std::mem::take(&mut current));
            }
            append(&mut current, piece.trim());
        }
        if estimate_tokens(&current) >= PASSAGE_TOKENS / 5 {
            passages.push(std::mem::take(&mut current));
        }
    }
    passages.extend((!current.is_empty()).then_some(current));
    passages
}

/// A sentence that is longer than a passage is cut, between words where it has them.
fn sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut quarters, mut previous) = (Vec::new(), 0, 0, ' ');
    for (at, character) in text.char_indices() {
        let has_ended = (character == ' ' && ".!?".contains(previous))
            || ("。！？".contains(previous) && character != '”');
        let is_full = quarters >= if character == ' ' { 3 } else { 4 } * PASSAGE_TOKENS;
        if has_ended || is_full {
            sentences.push(&text[start..at]);
            (start, quarters) = (at, 0);
        }
        (quarters, previous) = (quarters + if character.is_ascii() { 1 } else { 4 }, character);
    }
    sentences.extend((start < text.len()).then(|| &text[start..]));
    sentences
}

/// Chinese takes no space where a line was broken.
fn append(text: &mut String, more: &str) {
    let is_chinese = |character: char| is_han(character) || "，。！？、；：“”".contains(character);
    let joins = text.chars().next_back().is_none_or(|last| is_chinese(last) && more.starts_with(is_chinese));
    text.extend((!joins).then_some(' '));
    text.push_str(more);
}

#[cfg(test)]
mod tests;
