// The messages of the live feed, and the building that they add up to.

export type Value = number | boolean | string;

export interface Point {
  at: string;
  value: Value;
}

export interface Property {
  name: string;
  actuator: boolean;
  type: 'number' | 'boolean' | 'text';
  measure?: string;
  min?: number;
  max?: number;
}

export type Change = { unit: string; at: string } & (
  | { type: 'announced'; room?: string; properties: Property[] }
  | { type: 'presence'; online: boolean }
  | { type: 'update'; property: string; value: Value }
  | { type: 'command'; property: string; state: 'sent' | 'done' | 'failed'; error?: string }
  | { type: 'removed' }
);

export interface Unit {
  name: string;
  room: string | undefined;
  properties: Property[];
  online: boolean;
  since: string;
  latest: ReadonlyMap<string, Point>;
  /** Why the last command to a property failed, whoever gave it. */
  failures: ReadonlyMap<string, string | undefined>;
}

export function applyTo(units: Map<string, Unit>, change: Change): void {
  const unit = after(units.get(change.unit), change);
  if (unit) units.set(change.unit, unit);
  else units.delete(change.unit);
}

/** On the cloud a unit is `GATEWAY:UNIT`, and is out of reach while its gateway is. */
export function isOnline(units: ReadonlyMap<string, Unit>, { name, online }: Unit): boolean {
  return online && units.get(name.replace(/:.*/, ''))?.online === true;
}

/** Each room's heading and its units, in order. Those in no room come last. */
export function byRoom(units: Iterable<Unit>): [string, Unit[]][] {
  const rooms = new Map<string, Unit[]>();
  const order = (unit: Unit) => `${unit.room ? 0 : 1} ${headingOf(unit)} ${unit.name}`;
  for (const unit of [...units].sort((a, b) => order(a).localeCompare(order(b), undefined, { numeric: true }))) {
    rooms.set(headingOf(unit), [...(rooms.get(headingOf(unit)) ?? []), unit]);
  }
  return [...rooms];
}

function headingOf({ name, room }: Unit): string {
  return [...name.split(':').slice(0, -1), room ?? 'No room'].join(' · ');
}

function after(unit: Unit | undefined, change: Change): Unit | undefined {
  switch (change.type) {
    case 'announced': {
      const fresh = { name: change.unit, online: false, since: change.at, latest: new Map(), failures: new Map() };
      return { ...(unit ?? fresh), room: change.room, properties: change.properties };
    }
    case 'presence':
      return unit && { ...unit, online: change.online, since: change.at };
    case 'update':
      return unit && { ...unit, latest: new Map(unit.latest).set(change.property, change) };
    case 'command':
      return unit && { ...unit, failures: new Map(unit.failures).set(change.property, change.error) };
    case 'removed':
      return undefined;
  }
}
