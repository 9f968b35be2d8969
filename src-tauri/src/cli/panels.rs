use kith_core::{base::ids::PersonId, persona::profile::Profile};
use kith_lab::{
    Lab,
    api::{GroupShare, Membership, Panel},
};

use super::{
    arguments::{Members, PanelsCommand, Selection},
    output::{Output, warn},
    selection::selected,
};
use crate::error::Result;

pub fn panels(lab: &Lab, command: Option<PanelsCommand>, output: Output) -> Result {
    let changed = |name: &str, change: &dyn Fn(&mut String, &mut Membership)| {
        let Panel { name: mut new_name, people, missing, targets, .. } = lab.panels.panel(name)?;
        let mut membership = Membership { people: [people, missing].concat(), targets };
        change(&mut new_name, &mut membership);
        lab.panels.save_panel(&new_name, membership, Some(name))
    };
    let panel = match command.unwrap_or(PanelsCommand::List) {
        PanelsCommand::List => {
            return lab.panels.list()?.iter().try_for_each(|panel| output.item(panel, || title(panel)));
        }
        PanelsCommand::Remove { name } => {
            let panel = lab.panels.remove_panel(&name)?;
            return output.item(&panel, || format!("Removed: {}", title(&panel)));
        }
        PanelsCommand::Add { name, members } => lab.panels.save_panel(
            &name,
            Membership { people: ids(lab, members)?, targets: Vec::new() },
            None,
        )?,
        PanelsCommand::Show { name } => lab.panels.panel(&name)?,
        PanelsCommand::Set { name, members } => {
            let people = ids(lab, members)?;
            changed(&name, &|_, membership| membership.people.clone_from(&people))?
        }
        PanelsCommand::Rename { name, new_name } => changed(&name, &|name, _| name.clone_from(&new_name))?,
        PanelsCommand::Weight { name, targets } => {
            changed(&name, &|_, membership| membership.targets.clone_from(&targets))?
        }
    };
    panel.problem.iter().for_each(|problem| warn(problem));
    output.item(&panel, || described(&panel))
}

fn ids(lab: &Lab, Members { people, panel, conditions, search, .. }: Members) -> Result<Vec<PersonId>> {
    Ok(selected(lab, &Selection { ids: people, panel, conditions, search })?
        .iter()
        .map(Profile::person_id)
        .collect())
}

fn title(panel: &Panel) -> String {
    let weighted =
        (!panel.targets.is_empty()).then(|| format!(", weighted and worth {:.1}", panel.effective_size));
    let missing = (!panel.missing.is_empty())
        .then(|| format!(", and {} who are no longer in the lab", panel.missing.len()));
    format!(
        "{}: {} people{}{}",
        panel.name,
        panel.people.len(),
        weighted.unwrap_or_default(),
        missing.unwrap_or_default()
    )
}

fn described(panel: &Panel) -> String {
    let group = |GroupShare { by, group, people, share, weighted_share }: &GroupShare| {
        let weighted = (!panel.targets.is_empty()).then(|| format!(" → {:>3.0}%", 100.0 * weighted_share));
        format!("\n  {people:>5} {:>3.0}%{}  {by}: {group}", 100.0 * share, weighted.unwrap_or_default())
    };
    let ids: Vec<_> = panel.people.iter().map(|person| person.0.as_str()).collect();
    format!("{}\n{}\n{}", title(panel), ids.join(", "), panel.make_up.iter().map(group).collect::<String>())
}
