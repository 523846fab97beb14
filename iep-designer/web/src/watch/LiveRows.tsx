import { Pause, Play, Send } from 'lucide-react';
import { useState } from 'react';
import type { RouteStatus, Row, Watch } from '../api/types';
import { WhyButton } from '../debug/WhyButton';
import type { Sheet } from '../model/sheet';
import { useEditor } from '../state/editor';
import { AsideTable } from '../ui/AsideTable';
import { Button, IconButton } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { classes } from '../ui/format';
import { RouteTable } from '../ui/RouteTable';
import { RowTable } from '../ui/RowTable';
import { CountedTab, Tabs } from '../ui/Tabs';
import { SendDialog } from './SendDialog';
import { alertCount } from './useWatch';

type View = 'alerts' | 'tap' | 'aside' | 'routes';

interface Props {
  sheet: Sheet;
  watch: Watch;
  tap: string | null;
  error: unknown;
  routes: RouteStatus[];
}

/** The latest rows, newest first. */
export function LiveRows({ sheet, watch, tap, error, routes }: Props) {
  const wire = useEditor(({ selection }) => selection.find((id) => !sheet.boxes.has(id)));
  const [choice, setChoice] = useState<{ view: View; wire?: string }>({ view: 'alerts' });
  const [paused, setPaused] = useState<Watch | null>(null);
  const [sending, setSending] = useState(false);
  // Selecting a wire is how one taps it.
  const view = wire !== undefined && wire !== choice.wire ? 'tap' : choice.view;
  const shown = paused ?? watch;
  const why = (row: Row) => <WhyButton source="live" row={row} />;
  const health = classes('dot', routes.some(({ trouble }) => trouble) ? 'bad' : 'good');
  const tabs = [
    { value: 'alerts' as const, content: <CountedTab label="Alerts" count={alertCount(watch)} /> },
    { value: 'tap' as const, content: tap ? `Tap: ${tap}` : 'Tap' },
    { value: 'aside' as const, content: <CountedTab label="Set aside" count={watch.setAside.length} /> },
    {
      value: 'routes' as const,
      content: (
        <>
          Bindings <span className={health} />
        </>
      ),
    },
  ];
  return (
    <div className="pane">
      <div className="bar">
        <Tabs<View>
          label="Live rows"
          look="segments"
          tabs={tabs}
          chosen={view}
          onChoose={(chosen) => setChoice({ view: chosen, wire })}
        />
        <IconButton
          icon={paused ? Play : Pause}
          label={paused ? 'Follow new rows' : 'Hold the list still'}
          onClick={() => setPaused(paused ? null : watch)}
        />
        <span className="spacer" />

        <Button
          icon={Send}
          disabled={!sheet.operators.some(({ form }) => form?.receives)}
          onClick={() => setSending(true)}
        >
          Send an event…
        </Button>
      </div>
      <div className="scrolls">
        <Failure error={error} />
        {view === 'alerts' && (
          <RowTable label="Alerts" rows={shown.alerts.toReversed()} action={why} empty="No alerts yet." />
        )}
        {view === 'tap' && (
          <RowTable
            label="Tapped rows"
            rows={shown.tap.toReversed()}
            action={why}
            empty={
              tap
                ? `Waiting for the next row from ${tap}.`
                : 'Select a wire to see the rows that pass along it. None pass out of a table.'
            }
          />
        )}
        {view === 'aside' && <AsideTable rows={shown.setAside.toReversed()} />}
        {view === 'routes' && <RouteTable routes={routes} />}
      </div>
      {sending && <SendDialog sheet={sheet} onClose={() => setSending(false)} />}
    </div>
  );
}
