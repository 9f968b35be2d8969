/** The server's address as a folder, without a query or a token. Null where the text is no web address. */
export function serverAddress(text: string): URL | null {
  if (!/^https?:\/\//i.test(text.trim())) return null;
  try {
    const { origin, pathname } = new URL(text.trim());
    return new URL(origin + pathname.replace(/\/*$/, "/"));
  } catch {
    return null;
  }
}

export function raterLink(server: URL, token: string): string {
  return `${server.href}rate#${token}`;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
