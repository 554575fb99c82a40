import { useMutation } from "@tanstack/react-query";
import { useId } from "react";
import { Link, useLocation } from "wouter";

import { setSession } from "../api/cache";
import { api, unwrap } from "../api/client";
import type { User } from "../api/types";
import { ErrorState } from "../components/ErrorState";

export function UserMenu({ user }: { user: User }) {
  const menuId = useId();
  const [, navigate] = useLocation();
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/session")),
    onSuccess: () => {
      setSession({ user: null, may_create_projects: false, needs_setup: false });
      navigate("/");
    },
  });
  return (
    <>
      <button type="button" className="user-button" popoverTarget={menuId}>
        <span className="visually-hidden">Menu of </span>
        <bdi className="truncated">{user.username}</bdi>
      </button>
      <nav
        id={menuId}
        onClick={(event) => {
          if (event.target instanceof HTMLAnchorElement) event.currentTarget.hidePopover();
        }}
        popover="auto"
        className="user-menu"
        aria-label="Account"
      >
        <Link href="/">All projects</Link>
        <Link href="/account">Account</Link>
        {user.is_admin && <Link href="/users">Users</Link>}
        <button type="button" onClick={() => signOut.mutate()}>
          Sign out
        </button>
        <ErrorState error={signOut.error} />
      </nav>
    </>
  );
}
