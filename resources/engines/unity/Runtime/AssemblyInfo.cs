using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Levelweft.Editor")]
