use std::path::PathBuf;

use clap::{Args, Subcommand};
use kith_core::persona::stance::Stance;
use kith_lab::api::{Contents, DateOrder, Role};

use super::word;

#[derive(Args)]
pub struct Import {
    /// A file, or a folder such as a ConvoKit corpus or a Polis export
    pub path: PathBuf,
    /// Shows how the file would be read, and stores nothing
    #[arg(long)]
    pub preview: bool,
    /// people or texts [default: worked out from the file]
    #[arg(long = "as", value_name = "CONTENTS", value_parser = word::<Contents>)]
    pub contents: Option<Contents>,
    /// What a column holds, as in essay=text; may be repeated
    #[arg(long = "map", value_name = "COLUMN=ROLE", value_parser = column)]
    pub columns: Vec<(String, Role)>,
    /// What a word in a column of votes means: agree, disagree or pass, as in ja=agree; may be repeated
    #[arg(long = "vote", value_name = "WORD=VOTE", value_parser = vote)]
    pub votes: Vec<(String, Stance)>,
    /// day_first or month_first, for dates such as 03/05/2026
    #[arg(long, value_name = "ORDER", value_parser = word::<DateOrder>)]
    pub dates: Option<DateOrder>,
    /// A workbook's sheet [default: the first with known columns]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// In plain text, true parts posts by empty lines and false takes each line [default: worked out from the file]
    #[arg(long, value_name = "BOOL")]
    pub paragraphs: Option<bool>,
    /// The collection for texts and votes [default: named after the file]
    #[arg(long, value_name = "COLLECTION")]
    pub into: Option<String>,
    /// Reads a file as people, who join this panel, which is made if it is not there
    #[arg(long, value_name = "NAME")]
    pub panel: Option<String>,
    /// Keeps account names, instead of giving their owners pseudonyms
    #[arg(long)]
    pub keep_names: bool,
}

#[derive(Subcommand)]
pub enum CollectionsCommand {
    /// Lists the collections (the default)
    List,
    /// Prints a collection's texts in the order of import
    Texts {
        collection: String,
        #[arg(long, value_name = "NAME")]
        author: Option<String>,
        /// Words that a text must all hold
        #[arg(long, value_name = "WORDS", default_value = "")]
        search: String,
        #[arg(long, value_name = "N", default_value_t = 1000)]
        limit: u32,
    },
    /// Lists a collection's authors, those with most texts first
    Authors {
        collection: String,
        #[arg(long, value_name = "NAME", default_value = "")]
        search: String,
        #[arg(long, value_name = "N", default_value_t = 1000)]
        limit: u32,
    },
    /// Deletes a collection; the profiles that were drawn from it stay
    Remove { collection: String },
}

fn column(text: &str) -> Result<(String, Role), String> {
    let (name, role) = text.rsplit_once('=').ok_or("write it as COLUMN=ROLE, as in essay=text")?;
    Ok((name.trim().into(), word(&role.trim().to_lowercase()).map_err(|error| error.to_string())?))
}

fn vote(text: &str) -> Result<(String, Stance), String> {
    let (written, meaning) = text.rsplit_once('=').unwrap_or((text, ""));
    let stance = match meaning.trim().to_lowercase().as_str() {
        "agree" => Stance::Agree,
        "disagree" => Stance::Disagree,
        "pass" => Stance::Neutral,
        _ => return Err("write it as WORD=agree, WORD=disagree or WORD=pass".into()),
    };
    Ok((written.trim().into(), stance))
}
