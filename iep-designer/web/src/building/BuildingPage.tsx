import { LogOut } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button, IconButton } from '../ui/Button';
import { Field } from '../ui/Field';
import { Busy, Empty, Notice } from '../ui/Notice';
import { byRoom, isOnline } from './changes';
import { signIn, useToken } from './gateway';
import { followBuilding, useBuilding } from './live';
import { UnitCard } from './UnitCard';

export function BuildingPage() {
  const token = useToken((state) => state.token);
  return (
    <>
      <header className="top">
        <h1>Building</h1>
        {token && <IconButton icon={LogOut} label="Sign out" onClick={() => signIn(null)} />}
      </header>
      <main>{token ? <Rooms key={token} /> : <SignIn />}</main>
    </>
  );
}

function Rooms() {
  const { units, connected, mayCommand } = useBuilding();
  useEffect(followBuilding, []);
  if (!units) return <Busy>Connecting</Busy>;
  return (
    <>
      {!connected && <Notice tone="warn">The gateway does not answer, so these values may be old.</Notice>}
      {units.size === 0 && <Empty>No unit has announced itself yet.</Empty>}
      <div className="rooms">
        {byRoom(units.values()).map(([room, inRoom]) => (
          <section key={room} aria-label={room}>
            <h2>{room}</h2>
            {inRoom.map((unit) => (
              <UnitCard
                key={unit.name}
                unit={unit}
                online={isOnline(units, unit)}
                mayCommand={mayCommand && connected}
              />
            ))}
          </section>
        ))}
      </div>
    </>
  );
}

function SignIn() {
  const refused = useToken((state) => state.refused);
  const [typed, setTyped] = useState('');
  return (
    <form
      className="unit sign-in"
      onSubmit={(event) => {
        event.preventDefault();
        signIn(typed);
      }}
    >
      <Field
        label="Link or token"
        help="Whoever runs the gateway has one for you."
        mistakes={refused ? ['The gateway refused that token.'] : []}
      >
        {(control) => <input {...control} required value={typed} onChange={({ target }) => setTyped(target.value)} />}
      </Field>
      <Button type="submit" look="primary">
        Sign in
      </Button>
    </form>
  );
}
