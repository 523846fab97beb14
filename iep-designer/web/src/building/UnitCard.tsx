import { ChevronRight } from 'lucide-react';
import { memo, useState } from 'react';
import { classes } from '../ui/format';
import { Notice } from '../ui/Notice';
import { useTask } from '../ui/useTask';
import type { Property, Unit, Value } from './changes';
import { Control } from './Control';
import { setValue } from './gateway';
import { HistoryPlot } from './HistoryPlot';

const SINCE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const NUMBER = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 6 });

interface Props {
  unit: Unit;
  online: boolean;
  mayCommand: boolean;
}

export const UnitCard = memo(function UnitCard({ unit, online, mayCommand }: Props) {
  const absence = unit.online ? 'Its gateway is offline' : `Offline since ${SINCE.format(new Date(unit.since))}`;
  return (
    <article className={classes('unit', !online && 'offline')} aria-label={unit.name}>
      <header>
        <h3 className="spacer wraps">{unit.name}</h3>
        <span className={classes('badge', online ? 'good' : 'bad')}>{online ? 'Online' : absence}</span>
      </header>
      {unit.properties.map((property) => (
        <PropertyRow key={property.name} unit={unit} property={property} online={online} mayCommand={mayCommand} />
      ))}
    </article>
  );
});

function PropertyRow({ unit, property, online, mayCommand }: Props & { property: Property }) {
  const [plotted, setPlotted] = useState(false);
  const task = useTask();
  const { name, actuator, type } = property;
  const latest = unit.latest.get(name);
  const failure = task.error instanceof Error ? task.error.message : unit.failures.get(name);
  return (
    <div role="group" aria-label={name}>
      <div className="property">
        <button
          type="button"
          className="spacer wraps"
          aria-expanded={plotted}
          disabled={type === 'text'}
          onClick={() => setPlotted(!plotted)}
        >
          <ChevronRight size={16} /> {name}
        </button>
        {actuator && mayCommand && online ? (
          <Control
            property={property}
            value={latest?.value}
            busy={task.busy}
            onSet={(value) => task.run(() => setValue(unit.name, name, value))}
          />
        ) : (
          <strong className="wraps">{inWords(property, latest?.value)}</strong>
        )}
      </div>
      {failure && !task.busy && <Notice tone="bad">{`Not set: ${failure}`}</Notice>}
      {plotted && <HistoryPlot unit={unit.name} property={property} latest={latest} />}
    </div>
  );
}

function inWords({ actuator, measure = '' }: Property, value: Value | undefined): string {
  if (typeof value === 'boolean') return (actuator ? ['Off', 'On'] : ['No', 'Yes'])[Number(value)] ?? '';
  return typeof value === 'number' ? `${NUMBER.format(value)} ${measure}`.trim() : (value ?? '–');
}
