import { Button } from "../components/Button";
import { Placeholder } from "../components/Placeholder";
import { useText } from "../i18n";
import { goTo } from "../state/place";
import { SCREEN_ICONS, type UnavailableScreen } from "./screens";

export function Unavailable({ screen }: { screen: UnavailableScreen }) {
  const { shell } = useText();
  return (
    <Placeholder icon={SCREEN_ICONS[screen]} title={shell.notInVersion} text={shell.purposes[screen]}>
      <Button onClick={() => goTo("forum")}>{shell.toForum}</Button>
    </Placeholder>
  );
}
