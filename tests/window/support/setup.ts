// Each test file's windows open on a virtual screen of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { beforeAll } from "vitest";
import { endGroup } from "../../support/session";

beforeAll(async () => {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "pipe", "ignore"],
    detached: true,
  });
  const [number] = (await once(screen.stdout, "data")) as [Buffer];
  // GTK would choose a Wayland session's screen over the virtual one.
  Object.assign(process.env, { DISPLAY: `:${number.toString().trim()}`, GDK_BACKEND: "x11" });
  return () => endGroup(screen);
});
