import { ArrowUp, Plus, X } from 'lucide-react';
import type { ElementForm, OptionForm } from '../api/types';
import type { Scope } from '../code/sql';
import { addChild, removeChild, setOptions, swapChildren } from '../edits/fields';
import type { Finding } from '../model/findings';
import { freeName, titleOf } from '../model/names';
import { edit } from '../state/editor';
import { Button, IconButton } from '../ui/Button';
import { attribute, type XmlElement } from '../xml/tree';
import { CodeField } from './CodeField';
import { FindingList } from './FindingList';
import { OptionInput } from './OptionField';
import { Section } from './Section';

interface Props {
  parent: XmlElement;
  forms: ElementForm[];
  scope: Scope;
  likely: (option: OptionForm) => string[];
  findingsOf: (part: XmlElement) => Finding[];
}

/** Children that hold code, such as a pattern's steps, in their order. */
export function StepList({ parent, forms, scope, likely, findingsOf }: Props) {
  const steps = parent.children.flatMap((part) =>
    forms.filter(({ name }) => name === part.name).map((form) => ({ part, form })),
  );
  const names = steps.map(({ part }) => attribute(part, 'name')).filter(Boolean);
  // A step's name stands for its event.
  const events = names.map((name) => ({ name, columns: scope.sources.flatMap(({ columns }) => columns) }));

  function add({ name, options }: ElementForm) {
    const values = options.some((option) => option.name === 'name') ? { name: freeName(name, names) } : undefined;
    edit(addChild(parent, name, values ?? {}));
  }

  return (
    <Section
      title="Steps"
      tools={forms.map((form) => (
        <Button key={form.name} look="quiet" icon={Plus} title={form.help} onClick={() => add(form)}>
          {titleOf(form.name)}
        </Button>
      ))}
    >
      {steps.map(({ part, form }, index) => {
        const above = steps[index - 1]?.part;
        const which = `${form.name} ${index + 1}`;
        const findings = findingsOf(part);
        return (
          <div key={`${form.name} ${index}`} className="card">
            <header>
              <h4 title={form.help}>{titleOf(form.name)}</h4>
              <IconButton
                icon={ArrowUp}
                label={`Move ${which} up`}
                disabled={!above}
                onClick={() => above && edit(swapChildren(above, part))}
              />
              <IconButton icon={X} label={`Remove ${which}`} onClick={() => edit(removeChild(part))} />
            </header>
            <div className="inline-fields">
              {form.options.map((option) => (
                <label key={option.name} title={option.help}>
                  {titleOf(option.name)}
                  <OptionInput
                    option={option}
                    likely={likely(option)}
                    value={attribute(part, option.name)}
                    onChange={(value) =>
                      edit(setOptions(part, { [option.name]: value || null }), `${option.name} ${part.from}`)
                    }
                  />
                </label>
              ))}
            </div>
            {form.body && (
              <CodeField
                label={`${form.body.language} of ${which}`}
                element={part}
                body={form.body}
                scope={{ ...scope, sources: [...scope.sources, ...events] }}
                findings={findings.filter((finding) => finding.code)}
              />
            )}
            <FindingList findings={findings.filter((finding) => !finding.code)} />
          </div>
        );
      })}
    </Section>
  );
}
