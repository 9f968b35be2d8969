import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

export interface Tunnel {
  url: string;
  /** Drops every connection, and each new one until it is mended. */
  cut: () => void;
  mend: () => void;
  close: () => void;
}

/** A second way to a port on this machine, as SSH gives, which a test can break. */
export async function tunnelTo(port: number): Promise<Tunnel> {
  const sockets = new Set<Socket>();
  let isCut = false;
  const listener = createServer({ noDelay: true }, (near) => {
    if (isCut) {
      near.destroy();
      return;
    }
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on("error", () => [near, far].forEach((end) => end.destroy()));
      socket.on("close", () => sockets.delete(socket));
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  function cut() {
    isCut = true;
    sockets.forEach((socket) => socket.destroy());
  }
  return {
    url: `http://127.0.0.1:${(listener.address() as AddressInfo).port}`,
    cut,
    mend: () => (isCut = false),
    close() {
      cut();
      listener.close();
    },
  };
}
