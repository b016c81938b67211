//! Evaluates a kind's `footprint` facts on one spec.

use std::cell::OnceCell;

use cozystack_schema::{
    __private::facts::footprint::{
        Container, Found, Machine, Part, Scope, Term, Volume, collections, fields,
    },
    Definition, Path, PathPattern, PlatformVersion, PresetSize, Quantity, Segment,
};
use serde_json::Value;

use super::{
    error::FootprintError, part::FootprintPart, ratios::AllocationRatios, resources::Resources,
};
use crate::instance_types::shipped_size;

type Result<T> = std::result::Result<T, FootprintError>;

const A_QUANTITY: &str = "a quantity that is not negative, such as 2, 500m or 10Gi";

pub(super) struct Measurer<'a> {
    definition: &'a Definition,
    values: &'a Value,
    version: PlatformVersion,
    ratios: AllocationRatios,
    unknown: &'a [PathPattern],
}

impl<'a> Measurer<'a> {
    pub(super) fn new(
        definition: &'a Definition,
        values: &'a Value,
        version: PlatformVersion,
        ratios: AllocationRatios,
        unknown: &'a [PathPattern],
    ) -> Self {
        Self {
            definition,
            values,
            version,
            ratios,
            unknown,
        }
    }

    pub(super) fn parts(&self, parts: &'a [Part]) -> Result<Vec<FootprintPart>> {
        let mut measured = Vec::new();
        for part in parts
            .iter()
            .filter(|part| part.versions.overlaps(self.version))
        {
            self.require_entries_known(&part.for_each)?;
            for at in fields(&part.for_each, self.values) {
                if self.scoped(&at, |scope| scope.holds(&part.when))? {
                    measured.push(self.part(part, &at)?);
                }
            }
        }
        Ok(measured)
    }

    fn part(&self, part: &'a Part, at: &Path) -> Result<FootprintPart> {
        let times = self.count(part.times.as_ref(), at)?.unwrap_or(1);
        let count = self.count(part.count.as_ref(), at)?.unwrap_or(1);
        let max_count = self.count(part.max_count.as_ref(), at)?.unwrap_or(count);
        let mut each = Resources {
            pods: (!part.containers.is_empty() || part.machine.is_some()).into(),
            load_balancers: part.load_balancer.into(),
            ..Resources::default()
        };
        let mut containers_without_limits = 0;
        for container in &part.containers {
            if self.scoped(at, |scope| scope.holds(&container.when))? {
                let size = self.container(container, at)?;
                containers_without_limits +=
                    i64::from(size.cpu_limit_milli == 0 || size.memory_limit_bytes == 0);
                each += &size;
            }
        }
        if let Some(machine) = &part.machine {
            each += &self.machine(machine, at)?;
        }
        for volume in &part.volumes {
            if self.scoped(at, |scope| scope.holds(&volume.when))? {
                each += &self.volume(volume, at)?;
            }
        }
        Ok(FootprintPart {
            name: self.name(part, at),
            count: count * times,
            max_count: max_count.max(count) * times,
            each,
            containers_without_limits,
        })
    }

    /// The part's own name, then those of the entries that it stands for.
    fn name(&self, part: &Part, at: &Path) -> String {
        let (mut name, mut entry) = (part.name.clone(), Path::root());
        for segment in at.segments() {
            let block = self.definition.schema().at(&entry);
            let label = match segment {
                Segment::Key(key) => {
                    entry = entry.key(key);
                    block
                        .and_then(|block| block.property(key))
                        .is_none()
                        .then(|| key.clone())
                }
                Segment::Index(index) => {
                    entry = entry.index(*index);
                    let own = entry
                        .get(self.values)
                        .and_then(|item| item["name"].as_str());
                    Some(own.map_or_else(|| index.to_string(), str::to_owned))
                }
            };
            name.extend(label.map(|label| format!(" {label}")));
        }
        name
    }

    fn container(&self, container: &'a Container, at: &Path) -> Result<Resources> {
        let block = self.evaluate(&container.resources, at)?;
        let written = |key| {
            let field = block.field.clone().map(|block| block.key(key));
            amount(&Found::new(
                field,
                block.value.and_then(|block| block.get(key)),
            ))
        };
        let (mut cpu, mut memory) = (written("cpu")?, written("memory")?);
        if let Some(preset) = &container.preset
            && (cpu.is_none() || memory.is_none())
        {
            let found = self.evaluate(preset, at)?;
            let size = found.value.and_then(Value::as_str).and_then(PresetSize::of);
            let size = size.ok_or_else(|| unusable(&found, "a preset, such as t1.small"))?;
            (cpu, memory) = (cpu.or(Some(size.cpu)), memory.or(Some(size.memory)));
        }
        let (limits, requests) = (&container.limits, &container.requests);
        let cpu_request = divided(cpu.as_ref(), self.ratios.cpu);
        let memory_request =
            divided(memory.as_ref(), self.ratios.memory).and_then(|bytes| bytes.floor());
        Ok(Resources {
            cpu_limit_milli: first_of([&cpu, &limits.cpu], Quantity::to_millis),
            cpu_request_milli: first_of(
                [&cpu_request, &requests.cpu, &limits.cpu],
                Quantity::to_millis,
            ),
            memory_limit_bytes: first_of([&memory, &limits.memory], Quantity::to_bytes),
            memory_request_bytes: first_of(
                [&memory_request, &requests.memory, &limits.memory],
                Quantity::to_bytes,
            ),
            ..Resources::default()
        })
    }

    fn machine(&self, machine: &'a Machine, at: &Path) -> Result<Resources> {
        let written = |term| Ok(amount(&self.evaluate(term, at)?)?.filter(|size| !size.is_zero()));
        let sockets: Result<_> = machine.sockets.as_ref().map_or(Ok(Some(1.into())), written);
        let (cpu, memory) = match (written(&machine.cpu)?, sockets?, written(&machine.memory)?) {
            (Some(cores), Some(sockets), memory @ Some(_)) => (cores.checked_mul(sockets), memory),
            _ => {
                let found = self.evaluate(&machine.instance_type, at)?;
                let size = found.value.and_then(Value::as_str).and_then(shipped_size);
                let expected = "an instance type that the platform ships, or else `resources`";
                let size = size.ok_or_else(|| unusable(&found, expected))?;
                (size.cores.map(exactly), size.bytes.map(exactly))
            }
        };
        let bytes = first_of([&memory], Quantity::to_bytes);
        Ok(Resources {
            cpu_limit_milli: first_of([&cpu], Quantity::to_millis),
            cpu_request_milli: first_of(
                [&divided(cpu.as_ref(), self.ratios.cpu)],
                Quantity::to_millis,
            ),
            memory_limit_bytes: bytes,
            memory_request_bytes: bytes,
            ..Resources::default()
        })
    }

    fn volume(&self, volume: &'a Volume, at: &Path) -> Result<Resources> {
        let found = self.evaluate(&volume.size, at)?;
        let size = amount(&found)?.and_then(|size| size.to_bytes());
        let bytes = size.ok_or_else(|| unusable(&found, A_QUANTITY))?;
        let class = self.text(&volume.class, at)?.unwrap_or_default();
        Ok(Resources {
            storage_bytes: bytes,
            storage_by_class: [(class.to_owned(), bytes)].into(),
            volumes: 1,
            ..Resources::default()
        })
    }

    fn count(&self, term: Option<&'a Term>, at: &Path) -> Result<Option<i64>> {
        let Some(term) = term else { return Ok(None) };
        let found = self.evaluate(term, at)?;
        let is_count =
            |count: &f64| count.fract() == 0.0 && (0.0..=i32::MAX.into()).contains(count);
        match found.value.and_then(Value::as_f64).filter(is_count) {
            None if found.field.is_some() || found.value.is_some() => {
                Err(unusable(&found, "a whole number from 0 to 2147483647"))
            }
            count => Ok(count.map(|count| count as i64)),
        }
    }

    pub(super) fn text(&self, term: &'a Term, at: &Path) -> Result<Option<&'a str>> {
        let found = self.evaluate(term, at)?;
        let text = |value: &'a Value| value.as_str().ok_or_else(|| unusable(&found, "a string"));
        found.value.map(text).transpose()
    }

    fn evaluate(&self, term: &'a Term, at: &Path) -> Result<Found<'a>> {
        self.scoped(at, |scope| term.evaluate(scope))
    }

    /// Runs `work` on the fields that this release declares, unless it reads one not known yet.
    fn scoped<T>(&self, at: &Path, work: impl FnOnce(Scope<'_, 'a>) -> T) -> Result<T> {
        let first_unknown = OnceCell::new();
        let read = |field: &Path| {
            self.definition.schema().at(field)?;
            let path = Path::spec().join(field);
            if self.unknown.iter().any(|paths| paths.touches(&path)) {
                first_unknown.get_or_init(|| path);
            }
            field.get(self.values)
        };
        let result = work(Scope {
            at,
            version: self.version,
            read: &read,
        });
        match first_unknown.into_inner() {
            Some(path) => Err(FootprintError::NotKnownYet { path }),
            None => Ok(result),
        }
    }

    /// A map or list that is not known yet may gain entries that nothing here could count.
    fn require_entries_known(&self, entries: &PathPattern) -> Result<()> {
        for collection in collections(entries, self.values) {
            let path = Path::spec().join(&collection);
            if self.unknown.iter().any(|paths| paths.covers(&path)) {
                return Err(FootprintError::NotKnownYet { path });
            }
        }
        Ok(())
    }
}

fn amount(found: &Found<'_>) -> Result<Option<Quantity>> {
    let is_usable = |size: &Quantity| size.to_bytes().is_some() && !size.is_negative();
    let read = |value| {
        Quantity::from_json(value)
            .filter(is_usable)
            .ok_or_else(|| unusable(found, A_QUANTITY))
    };
    found.value.map(read).transpose()
}

fn unusable(found: &Found<'_>, expected: &'static str) -> FootprintError {
    FootprintError::Value {
        path: Path::spec().join(&found.field.clone().unwrap_or_default()),
        expected,
    }
}

fn exactly(number: f64) -> Quantity {
    number.to_string().into()
}

fn divided(limit: Option<&Quantity>, ratio: f64) -> Option<Quantity> {
    Some(
        limit?
            .checked_div(exactly(ratio))
            .unwrap_or_else(|| i64::MAX.into()),
    )
}

/// The first amount that is given, in a unit. One that does not fit saturates.
fn first_of<const N: usize>(
    amounts: [&Option<Quantity>; N],
    unit: fn(&Quantity) -> Option<i64>,
) -> i64 {
    let given = amounts.into_iter().flatten().next();
    given.map_or(0, |amount| unit(amount).unwrap_or(i64::MAX))
}
