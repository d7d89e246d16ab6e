//! Ladders: one engine at rising depths, played where the games tell most.
