"""What this app announces to those built on it."""

from django.dispatch import Signal

# Sent with `guest` and `player` when a guest signs up or in, inside the transaction that then
# deletes the guest. Receivers move what is the guest's to the player.
guest_joined = Signal()

# Sent with `request`, `player` and `club_key`, when they use an invitation that names a club.
invited_to_club = Signal()

# Sent after the commit, with `player_id` and `session_key`: that session no longer speaks for the
# player. A key of None means every session.
access_revoked = Signal()

# Sent with `player`, inside the transaction, when `player.is_rankable` has changed.
rankable_changed = Signal()

# Sent with `player`, inside the transaction, when they have been banned or their ban is lifted.
ban_changed = Signal()

# Sent with `player`, inside the transaction, just before their name is replaced.
name_changing = Signal()

# Sent with `player` when they have a new name.
name_changed = Signal()

# Sent with `player`, inside the transaction that deletes the account or, if large, closes it.
player_leaving = Signal()

# Sent with `player`, inside the transaction, when they have chosen a new time zone.
zone_changed = Signal()
