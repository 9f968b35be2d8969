import { expect, test } from "vitest";
import { isLoopback, raterLink, serverAddress } from "./links";

test.each([
  ["http://127.0.0.1:8642", "http://127.0.0.1:8642/rate#T", true],
  ["http://[::1]:8642/", "http://[::1]:8642/rate#T", true],
  [" https://lab.example/kith ", "https://lab.example/kith/rate#T", false],
  ["https://me:secret@lab.example/?a=b#token=OWNER", "https://lab.example/rate#T", false],
])("%s gives %s", (typed, link, isLocal) => {
  const server = serverAddress(typed);
  expect(server && [raterLink(server, "T"), isLoopback(server)]).toEqual([link, isLocal]);
});

test.each(["", "lab.example:8642", "http://", "ftp://lab.example"])("“%s” is no address", (typed) => {
  expect(serverAddress(typed)).toBeNull();
});
