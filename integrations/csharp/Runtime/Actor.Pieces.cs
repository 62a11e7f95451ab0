using System;

namespace Flaybench
{
    public sealed unsafe partial class Actor
    {
        /// <summary>Cuts right through where a written blow lands, and returns the index of the new piece, or -1 for a
        /// miss. A cut that can't be made throws, and changes nothing.</summary>
        public int Sever(byte[] blow, int length, bool torn = false)
        {
            if (length < 0 || length > Native.Length(blow)) throw new ArgumentOutOfRangeException(nameof(length));
            int piece;
            fixed (byte* bytes = blow) Native.Check(Native.flay_actor_sever(this, bytes, length, torn, &piece));
            return piece;
        }

        /// <summary>The parts that have been cut off, in order.</summary>
        public Piece[] GetPieces()
        {
            long count;
            Native.Check(Native.flay_actor_pieces(this, null, 0, &count));
            var pieces = new Piece[count];
            if (count == 0) return pieces;
            pieces[0].Size = (uint)sizeof(Piece);
            fixed (Piece* first = pieces) Native.Check(Native.flay_actor_pieces(this, first, count, &count));
            return pieces;
        }

        /// <summary>The corners of a piece's convex shape, in its own space.</summary>
        public Vec3[] GetHull(int piece)
        {
            long count;
            Native.Check(Native.flay_actor_piece_hull(this, piece, null, 0, &count));
            var points = new Vec3[count];
            fixed (Vec3* first = points) Native.Check(Native.flay_actor_piece_hull(this, piece, first, count, &count));
            return points;
        }

        /// <summary>The piece that the latest blow struck, or -1, and what that adds to its velocity.</summary>
        public int GetStruckPiece(out Vec3 push)
        {
            int piece;
            fixed (Vec3* added = &push) Native.Check(Native.flay_actor_struck_piece(this, &piece, added));
            return piece;
        }

        /// <summary>Hands a piece to the game's physics: from now on it is where the last call put it.</summary>
        public void PlacePiece(int piece, Affine transform) => Native.Check(Native.flay_actor_place_piece(this, piece, &transform));
    }
}
