// Some headsets draw the edge of the view more coarsely. We never do, so these change nothing.

#ifndef UNITY_FOVEATED_RENDERING_INCLUDED
#define UNITY_FOVEATED_RENDERING_INCLUDED

float2 FoveatedRemapLinearToNonUniform(float2 uv) { return uv; }
float2 FoveatedRemapNonUniformToLinear(float2 uv) { return uv; }
float2 FoveatedRemapPrevFrameLinearToNonUniform(float2 uv) { return uv; }
float2 FoveatedRemapPrevFrameNonUniformToLinear(float2 uv) { return uv; }
float2 FoveatedRemapLinearToNonUniformCS(float2 pixel) { return pixel; }
float2 FoveatedRemapNonUniformToLinearCS(float2 pixel) { return pixel; }

#define FoveatedGetPositionInput GetPositionInput
#define FoveatedPrevFrameGetPositionInput GetPositionInput

#endif
