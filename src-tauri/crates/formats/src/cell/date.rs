//! Dates as people and programs spell them.
//!
//! The parser is ours because `dtparse` and `dateparser` read no Chinese dates, and guess at 03/05/2026.

use std::sync::LazyLock;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
];
/// In hours. CST and IST are left out, since each names several zones.
const ZONES: [(&str, i64); 12] = [
    ("est", -5),
    ("edt", -4),
    ("cdt", -5),
    ("mst", -7),
    ("mdt", -6),
    ("pst", -8),
    ("pdt", -7),
    ("cet", 1),
    ("cest", 2),
    ("wib", 7),
    ("hkt", 8),
    ("jst", 9),
];
/// The days from a spreadsheet's first to 1970.
const SPREADSHEET_EPOCH: f64 = 25_569.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// A time in UTC, as it reads in each order. Most spellings read the same in both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readings {
    pub day_first: Option<NaiveDateTime>,
    pub month_first: Option<NaiveDateTime>,
}

impl Readings {
    /// The one order in which it is a date at all.
    pub fn telling(self) -> Option<DateOrder> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }
}

/// A time without a zone is taken as UTC.
pub fn read(text: &str) -> Option<Readings> {
    let sure = |time| Readings { day_first: Some(time), month_first: Some(time) };
    if let Ok(number) = text.parse::<f64>() {
        return from_number(number).map(sure);
    }
    let text = text.to_lowercase();
    let (date, time, offset) = split_clock(&text)?;
    let zone = || date.split(|character: char| !character.is_ascii_alphabetic()).find_map(zone_offset);
    let offset = offset.or_else(zone).unwrap_or_default();
    let [day_first, month_first] = dates(&date)?.map(|date| date?.and_time(time).checked_sub_signed(offset));
    day_first.or(month_first).map(|_| Readings { day_first, month_first })
}

pub fn written(time: NaiveDateTime) -> String {
    time.and_utc().to_rfc3339_opts(chrono::SecondsFormat::Secs, true)
}

/// A spreadsheet's day, digits such as 20260305, or the time since 1970 in any unit from seconds to nanoseconds.
fn from_number(number: f64) -> Option<NaiveDateTime> {
    let seconds = match number {
        20_000.0..80_000.0 => ((number - SPREADSHEET_EPOCH) * 86_400.0).round(),
        19_000_101.0..21_000_000.0 => {
            return NaiveDate::parse_from_str(&number.to_string(), "%Y%m%d").ok().map(Into::into);
        }
        _ => [1.0, 1e3, 1e6, 1e9]
            .map(|unit| number / unit)
            .into_iter()
            .find(|seconds| (1e8..5e9).contains(seconds))?,
    };
    DateTime::from_timestamp(seconds as i64, 0).map(|time| time.naive_utc())
}

/// The text without its time of day, that time, and its offset from UTC.
fn split_clock(text: &str) -> Option<(String, NaiveTime, Option<TimeDelta>)> {
    static CLOCK: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let time = r"(?<before>上午|凌晨|早上|下午|晚上)?\s*(?<hour>[0-9]{1,2})(?:[:：时点](?<minute>[0-9]{1,2})(?:[:：分](?<second>[0-9]{1,2})(?:[.,][0-9]+)?)?\s*(?<after>[ap]\.?m)?|\s*(?<alone>[ap]\.?m))";
        Regex::new(&format!(
            r"{time}(?:\s*\(?(?:utc|gmt)?\s*(?<sign>[+-])(?<hours>[0-9]{{1,2}}):?(?<minutes>[0-9]{{2}})?)?"
        ))
        .ok()
    });
    let Some(clock) = CLOCK.as_ref()?.captures(text) else {
        return Some((text.into(), NaiveTime::MIN, None));
    };
    let number = |name| clock.name(name).and_then(|digits| digits.as_str().parse::<u32>().ok()).unwrap_or(0);
    let half = ["before", "after", "alone"].into_iter().find_map(|name| clock.name(name));
    let hour = match half.map(|half| half.as_str().starts_with(['p', '下', '晚'])) {
        Some(is_late) if number("hour") <= 12 => number("hour") % 12 + 12 * u32::from(is_late),
        _ => number("hour"),
    };
    let offset = clock.name("sign").map(|sign| {
        TimeDelta::minutes((60 * number("hours") + number("minutes")).into())
            * if sign.as_str() == "-" { -1 } else { 1 }
    });
    let found = clock.get(0)?;
    let rest = format!("{} {}", &text[..found.start()], &text[found.end()..]);
    Some((rest, NaiveTime::from_hms_opt(hour, number("minute"), number("second"))?, offset))
}

fn zone_offset(word: &str) -> Option<TimeDelta> {
    ZONES.iter().find(|(zone, _)| *zone == word).map(|(_, hours)| TimeDelta::hours(*hours))
}

/// With the day first, and with the month first.
fn dates(text: &str) -> Option<[Option<NaiveDate>; 2]> {
    let mut words =
        text.split(|character: char| !character.is_ascii_alphabetic()).filter(|word| word.len() >= 3);
    let month = words.find_map(|word| MONTHS.iter().position(|month| month.starts_with(word)));
    let numbers: Vec<_> =
        text.split(|character: char| !character.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let date = |year: &str, month: u32, day: &str| {
        let year = match (year.len(), year.parse().ok()?) {
            (2, year @ ..70) => 2000 + year,
            (2, year) => 1900 + year,
            (4, year) => year,
            _ => return None,
        };
        NaiveDate::from_ymd_opt(year, month, day.parse().ok()?)
    };
    Some(match (month.map(|index| index as u32 + 1), numbers.as_slice()) {
        (Some(month), &[year, day]) if year.len() == 4 => [date(year, month, day); 2],
        (Some(month), &[day, year]) => [date(year, month, day); 2],
        (None, &[year, month, day]) if year.len() == 4 || text.contains('年') => {
            [date(year, month.parse().ok()?, day); 2]
        }
        (None, &[first, second, year]) => {
            let [day_first, month_first] =
                [date(year, second.parse().ok()?, first), date(year, first.parse().ok()?, second)];
            // Those who write dots put the day first.
            if text.contains(&format!("{first}.")) && day_first.is_some() {
                [day_first; 2]
            } else {
                [day_first, month_first]
            }
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn both(text: &str) -> [Option<String>; 2] {
        read(text)
            .map_or([None, None], |read| [read.day_first, read.month_first].map(|time| time.map(written)))
    }

    #[test]
    fn every_spelling_gives_the_same_time() {
        for text in [
            "2026-03-05T20:30:00Z",
            "2026-03-05T21:30:00.250+01:00",
            "2026/3/5 20:30",
            "2026年3月5日 下午8:30",
            "2026年3月5日20时30分",
            "05.03.2026 20:30",
            "5 March 2026, 8:30 p.m.",
            "March 5th, 2026 at 8:30 PM (GMT)",
            "Thu Mar 05 15:30:00 -0500 2026",
            "Fri Mar 06 03:30:00 WIB 2026",
            "05-Mar-26 20:30",
            "1772742600",
            "1772742600123",
            "46086.854166667",
        ] {
            assert_eq!(both(text), [0; 2].map(|_| Some("2026-03-05T20:30:00Z".into())), "{text}");
        }
        assert_eq!(both("20260305"), both("Mar 5, 2026 12am"));
    }

    #[test]
    fn slashes_can_be_read_both_ways_and_nonsense_in_neither() {
        assert_eq!(
            both("3/5/26"),
            ["2026-05-03T00:00:00Z", "2026-03-05T00:00:00Z"].map(|time| Some(time.into()))
        );
        assert_eq!(read("16/03/2026").and_then(Readings::telling), Some(DateOrder::DayFirst));
        for text in ["soon", "2026-02-30", "7", "2026-03-05 25:00", "NaN", "13/13/2026"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
