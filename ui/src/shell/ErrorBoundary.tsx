import { Component, type ReactNode } from "react";
import { LabError } from "../api/errors";
import { Failed } from "../components/Placeholder";

/** Keeps a fault in one screen from blanking the window. */
export class ErrorBoundary extends Component<{ title: string; children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: unknown) {
    return { error: LabError.from(error) };
  }

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return <Failed title={this.props.title} error={error} onRetry={() => this.setState({ error: null })} />;
  }
}
