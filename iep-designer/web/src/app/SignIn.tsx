import { useState } from 'react';
import logo from '../logo.svg';
import { signIn, tokenIn, useSession } from '../state/session';
import { Button } from '../ui/Button';
import { Field } from '../ui/Field';
import { Notice } from '../ui/Notice';

export function SignIn() {
  const rejected = useSession((session) => session.rejected);
  const [typed, setTyped] = useState('');
  const token = tokenIn(typed);
  return (
    <main className="sign-in">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (token) signIn(token);
        }}
      >
        <h1>
          <img src={logo} alt="" width={32} height={32} /> Carousel
        </h1>
        <p>
          Run <code>carousel designer</code> and open the link that it prints, or paste the link here.
        </p>
        {rejected && (
          <Notice tone="warn">The server refused that token. It makes a new one each time it starts.</Notice>
        )}
        <Field label="Link or token" help="The token is in the file `token` in the server’s home.">
          {(control) => (
            <input
              {...control}
              type="password"
              autoFocus
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
        </Field>
        <Button type="submit" look="primary" disabled={!token}>
          Sign in
        </Button>
      </form>
    </main>
  );
}
