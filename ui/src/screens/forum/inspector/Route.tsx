import type { PersonId, RunView, Turn } from "../../../api/generated";
import { Part } from "../../../components/SidePanel";
import { useText } from "../../../i18n";
import { openRun } from "../../../state/place";
import { nameOf } from "../network/seats";
import { Fact } from "./Facts";

/** How a message reached somebody in a network, and whom they followed or unfollowed. */
export function Route({ turn: { run, route, follows, unfollows }, view }: { turn: Turn; view: RunView }) {
  const { route: text } = useText().network;
  if (!route && !follows && !unfollows) return null;
  const name = (person: PersonId) => nameOf(view.summary, person);
  return (
    <Part title={text.title}>
      {route && <p data-via={route.via}>{text.vias[route.via]}</p>}
      <dl className="facts route">
        {route?.from && (
          <Fact name={route.share ? text.sharer : text.writer}>
            {route.share ? (
              <button type="button" className="link" onClick={() => openRun(run, route.share)}>
                {name(route.from)}
              </button>
            ) : (
              name(route.from)
            )}
          </Fact>
        )}
        {route && <Fact name={text.depth}>{route.depth}</Fact>}
        {follows && <Fact name={text.follows}>{name(follows)}</Fact>}
        {unfollows && <Fact name={text.unfollows}>{name(unfollows)}</Fact>}
      </dl>
    </Part>
  );
}
