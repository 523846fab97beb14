import { X } from 'lucide-react';
import type { OptionForm } from '../api/types';
import { connect } from '../edits/connect';
import { setOptions } from '../edits/fields';
import type { OperatorBox } from '../model/diagram';
import { titleOf } from '../model/names';
import { judge } from '../model/rules';
import type { Sheet } from '../model/sheet';
import { edit } from '../state/editor';
import { Field } from '../ui/Field';
import { words } from '../xml/tree';

interface Props {
  sheet: Sheet;
  box: OperatorBox;
  role: 'input' | 'lookup';
  option: OptionForm;
  mistakes: string[];
}

/** An operator's wires, for those who would rather not draw them. */
export function SourcesField({ sheet, box, role, option, mistakes }: Props) {
  const names = words(box.element, role);
  const candidates = sheet.operators.filter((source) => {
    const verdict = judge(sheet, source, box, role);
    return 'role' in verdict && verdict.role === role;
  });
  const without = (name: string) => names.filter((other) => other !== name).join(' ') || null;
  return (
    <Field
      label={role === 'lookup' ? 'Looks up' : titleOf(role)}
      help={names.length === 0 ? option.help : undefined}
      mistakes={mistakes}
    >
      {(control) => (
        <div className="chips">
          {names.map((name) => (
            <span key={name} className="chip">
              {name}
              <button
                type="button"
                aria-label={`Disconnect ${name}`}
                tabIndex={-1}
                onClick={() => edit(setOptions(box.element, { [role]: without(name) }))}
              >
                <X size={12} />
              </button>
            </span>
          ))}
          {candidates.length > 0 && (
            <select
              {...control}
              className="chip"
              value=""
              onChange={({ target }) => edit((now) => connect(now, target.value, box.id, role))}
            >
              <option value="">Connect…</option>
              {candidates.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </div>
      )}
    </Field>
  );
}
