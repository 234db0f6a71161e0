using UnityEngine;
using UnityEngine.Rendering;

namespace Levelweft
{
    /// <summary>The first three are numbered as in a mesh file.</summary>
    enum MaterialKind { Opaque, Cutout, Blend, Terrain }

    /// <summary>
    /// The materials that the loader copies. A built game has only the shaders that its assets use, so before a
    /// build the editor saves each of these under Resources.
    /// </summary>
    static class Materials
    {
        public static string ResourceOf(MaterialKind kind) => $"{Catalog.ResourceFolder}/{kind}";

        /// <summary>Null when there is none, or in the editor when it was made for another render pipeline.</summary>
        public static Material Saved(MaterialKind kind)
        {
            Material saved = Resources.Load<Material>(ResourceOf(kind));
            return saved != null && (!Application.isEditor || saved.shader == ShaderOf(kind)) ? saved : null;
        }

        /// <summary>In the editor alone. It sets the switches of both Standard and URP's Lit.</summary>
        public static Material Create(MaterialKind kind)
        {
            var material = new Material(ShaderOf(kind)) { name = kind.ToString() };
            if (kind == MaterialKind.Terrain) return material;
            material.enableInstancing = true;
            material.SetFloat("_Glossiness", 0);
            material.SetFloat("_Smoothness", 0);
            if (kind == MaterialKind.Cutout)
            {
                material.SetFloat("_Mode", 1);
                material.SetFloat("_AlphaClip", 1);
                material.EnableKeyword("_ALPHATEST_ON");
                material.SetOverrideTag("RenderType", "TransparentCutout");
                material.renderQueue = (int)RenderQueue.AlphaTest;
            }
            else if (kind == MaterialKind.Blend)
            {
                material.SetFloat("_Mode", 2);
                material.SetFloat("_Surface", 1);
                material.SetFloat("_SrcBlend", (float)BlendMode.SrcAlpha);
                material.SetFloat("_DstBlend", (float)BlendMode.OneMinusSrcAlpha);
                material.SetFloat("_ZWrite", 0);
                material.EnableKeyword(GraphicsSettings.currentRenderPipeline == null ? "_ALPHABLEND_ON" : "_SURFACE_TYPE_TRANSPARENT");
                material.SetOverrideTag("RenderType", "Transparent");
                material.renderQueue = (int)RenderQueue.Transparent;
            }
            return material;
        }

        static Shader ShaderOf(MaterialKind kind)
        {
            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            bool isTerrain = kind == MaterialKind.Terrain;
            Material own = pipeline == null ? null : isTerrain ? pipeline.defaultTerrainMaterial : pipeline.defaultMaterial;
            return own != null ? own.shader : Shader.Find(isTerrain ? "Nature/Terrain/Standard" : "Standard");
        }
    }
}
