//! People as a table with a row each, under the names that an import knows.

use kith_core::{base::language::caseless, persona::profile::Profile};
use serde_json::json;

use crate::records;

pub fn write(people: &[Profile]) -> std::io::Result<Vec<u8>> {
    let row = |profile: &Profile| {
        let (identity, behavior) = (&profile.core_identity, &profile.behavior_traits);
        let values: Vec<_> = profile.values.iter().map(|value| value.text()).collect();
        let fields = json!({
            "id": profile.person_id(), "name": identity.name, "age": identity.age, "occupation": identity.occupation,
            "region": identity.region, "language": identity.language, "about": identity.about,
            "interests": identity.interests.join("; "), "values": values.join("\n"),
            "memories": profile.memory.long_term.join("\n"), "formality": behavior.formality, "humor": behavior.humor,
            "argument_style": behavior.argument_style, "conflict_principle": behavior.conflict_principle, "simulated": true,
        });
        (fields, profile.attributes().map(|(name, value)| (caseless(name), value)).collect())
    };
    records::csv(&records::with_attributes(people.iter().map(row).collect()))
}
