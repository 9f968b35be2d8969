import { expect, test, vi } from "vitest";
import { LabError } from "../api/errors";
import { call } from "../api/transport";
import { freezeLabStores, labStore, restoreLabStores } from "./labStore";

vi.mock("../api/transport", () => ({ call: vi.fn() }));
vi.hoisted(() => vi.stubGlobal("navigator", { language: "en" }));

test("a state that could not reach the server is sent again, as it is by then", async () => {
  vi.useFakeTimers();
  const store = labStore("draft", { text: "" });
  vi.mocked(call).mockResolvedValue(null);
  await restoreLabStores();
  vi.mocked(call).mockClear().mockRejectedValueOnce(new LabError("unreachable", "no server"));
  store.setState({ text: "one" });
  await vi.advanceTimersByTimeAsync(1_000);
  store.setState({ text: "two" });
  expect(call).toHaveBeenCalledTimes(1);
  await vi.runAllTimersAsync();
  expect(call).toHaveBeenLastCalledWith("keep_window_state", { name: "draft", kept: '{"text":"two"}' });
  vi.useRealTimers();
});

test("a kept state is upgraded, and a frozen store ends its writes and starts no more", async () => {
  const store = labStore("form", { text: "", rounds: 3 }, (kept) => ({ text: kept.text?.trim() }));
  vi.mocked(call).mockResolvedValue(JSON.stringify({ text: " kept " }));
  await restoreLabStores();
  expect(store.getState()).toEqual({ text: "kept", rounds: 3 });

  const written: unknown[] = [];
  vi.mocked(call).mockImplementation(async (_, args) => {
    await new Promise((done) => setTimeout(done));
    written.push(args);
    return null;
  });
  store.setState({ text: "one" });
  store.setState({ text: "two" });
  await freezeLabStores();
  expect(written.at(-1)).toEqual({ name: "form", kept: JSON.stringify({ text: "two", rounds: 3 }) });
  vi.mocked(call).mockClear();
  store.setState({ text: "three" });
  expect(call).not.toHaveBeenCalled();
});
