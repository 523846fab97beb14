import { createElement } from 'react';
import type { BindingForm, OperatorForm } from '../api/types';
import { iconOf } from './icons';

/** Its colour and shape tell what the part gives. */
export function PartIcon({ form }: { form: OperatorForm | BindingForm | undefined }) {
  const kind = form && 'gives' in form ? form.gives : 'end';
  return <span className={`part-icon ${kind}`}>{createElement(iconOf(form), { size: 15 })}</span>;
}
