//! Asks visuals what a project's guide wants shown beside its board, such as a farmer's gold.

use indexmap::IndexMap;

use super::guide::Gauge;
use super::rows::{row, text};
use super::{Guide, Reading, Scene};
use crate::engine::{Failure, Session};
use crate::vm::{ClassId, Value};

/// More would not fit on a cell.
const MAX_INSETS: usize = 3;

/// What one visual answered.
struct Answer {
    text: String,
    /// For a collection, the images of its elements.
    images: Option<Vec<String>>,
}

/// Adds a gauge's reading to a scene, unless no visual has its image.
pub(super) fn read(session: &mut Session, gauge: &Gauge, guide: &Guide, scene: &mut Scene) -> Result<(), Failure> {
    let gauges = session.library_object("gauges")?;
    let image = session.heap_mut().new_string(&gauge.of);
    let count = session.send(gauges, "choose", &[image])?.as_float() as usize;
    let answers = (0..count).map(|_| ask_next(session, gauge, guide)).collect::<Result<Vec<_>, _>>()?;
    if !answers.is_empty() {
        let value = answers.iter().map(|answer| answer.text.as_str()).collect::<Vec<_>>().join(" · ");
        scene.readings.push(Reading { label: gauge.label.clone(), value });
    }
    let asked = scene.visuals.iter_mut().filter(|visual| gauge.on_board && visual.image_name() == Some(&gauge.of));
    for (visual, answer) in asked.zip(answers) {
        match answer.images {
            Some(images) => visual.insets = images.into_iter().rev().take(MAX_INSETS).collect(),
            None => visual.caption = Some(answer.text),
        }
    }
    Ok(())
}

fn ask_next(session: &mut Session, gauge: &Gauge, guide: &Guide) -> Result<Answer, Failure> {
    let gauges = session.library_object("gauges")?;
    let visual = session.send(gauges, "next", &[])?;
    let answer = session.send(visual, &gauge.message, &[])?;
    // It is set up by now, so fetching it runs nothing that could move the answer.
    let gauges = session.library_object("gauges")?;
    let reading = session.send(gauges, "readingOf", &[if answer == Value::VOID { Value::NULL } else { answer }])?;
    let heap = session.heap();
    if reading.class() != ClassId::LIST {
        return Ok(Answer { text: text(heap, reading).unwrap_or_default(), images: None });
    }
    let (mut counts, mut images) = (IndexMap::<String, usize>::new(), Vec::new());
    for &element in heap.list(reading) {
        let [image, printed] = row(heap, element).map(|part| text(heap, part));
        let name = image.as_ref().and_then(|image| guide.images.get(image)?.name.clone());
        *counts.entry(name.or(printed).unwrap_or_default()).or_default() += 1;
        images.extend(image);
    }
    let counted = counts.into_iter().map(|(name, count)| if count == 1 { name } else { format!("{name} ×{count}") });
    let text = if heap.list(reading).is_empty() { "–".to_owned() } else { counted.collect::<Vec<_>>().join(", ") };
    Ok(Answer { text, images: Some(images) })
}
