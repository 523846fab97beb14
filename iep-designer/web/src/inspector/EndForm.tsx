import { FileCode2 } from 'lucide-react';
import { useState } from 'react';
import { removeSelection } from '../canvas/useCanvasKeys';
import { changeAddress } from '../edits/rename';
import { optionsOf, plainAddress, withOption } from '../model/address';
import { ROUTE_SIDES, type EndBox } from '../model/diagram';
import type { Sheet } from '../model/sheet';
import { findingsOf, useChecks } from '../state/checks';
import { edit } from '../state/editor';
import { useDeployed } from '../state/status';
import { Button } from '../ui/Button';
import { Field, LateInput } from '../ui/Field';
import { PartIcon } from '../ui/PartIcon';
import { Prose } from '../ui/Prose';
import { RouteTable } from '../ui/RouteTable';
import { FindingList } from './FindingList';
import { OptionField } from './OptionField';
import { Heading, Section } from './Section';
import { WsdlDialog } from './WsdlDialog';

/** The far end of a route: a binding's address, or another graph's. */
export function EndForm({ sheet, box }: { sheet: Sheet; box: EndBox }) {
  const findings = findingsOf(useChecks(), box.id);
  const routes = useDeployed()?.routes ?? [];
  const [showsWsdl, setShowsWsdl] = useState(false);
  const { form, address } = box;
  const plain = plainAddress(address);
  const prefix = form?.prefix ?? '';
  const live = routes.filter((route) => plainAddress(route[ROUTE_SIDES[box.direction].end]) === plain);
  const change = (next: string, gesture?: string) => edit((now) => changeAddress(now, box, next), gesture);
  return (
    <>
      <Heading icon={<PartIcon form={form} />} title={form?.title ?? 'Route'} onRemove={removeSelection} />
      {form && (
        <p className="help">
          <Prose text={form.help} />
        </p>
      )}
      <FindingList findings={findings} />
      {form?.path !== null && (
        <Field label={form?.path.label ?? 'Address'}>
          {(control) => (
            <div className="prefixed">
              {prefix && <code>{prefix}</code>}
              <LateInput
                {...control}
                data-first
                placeholder={form?.path?.example}
                value={form ? plain.slice(prefix.length) : address}
                onCommit={(path) =>
                  change(form && !path.includes('?') ? prefix + path + address.slice(plain.length) : prefix + path)
                }
              />
            </div>
          )}
        </Field>
      )}
      {prefix === 'soap:' && box.direction === 'in' && (
        <Button icon={FileCode2} onClick={() => setShowsWsdl(true)}>
          See the WSDL
        </Button>
      )}
      {form && form.options.length > 0 && (
        <Section title="Options">
          {form.options.map((option) => (
            <OptionField
              key={option.name}
              option={option}
              value={optionsOf(address).get(option.name) ?? ''}
              onChange={(value) => change(withOption(address, option.name, value), `${option.name} ${plain}`)}
            />
          ))}
        </Section>
      )}
      {live.length > 0 && (
        <Section title="As deployed">
          <RouteTable routes={live} short />
        </Section>
      )}
      {showsWsdl && <WsdlDialog files={sheet.files} address={address} onClose={() => setShowsWsdl(false)} />}
    </>
  );
}
